// A desktop tool's use of the public API: desktop DATA_DIR OUT_DIR, where DATA_DIR is tests/data.
// Never edit this file: later releases must pass it as it is.
// Expected values come from protoc with schemas/*.proto, or from arithmetic on the inputs.

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <profwire/document.hpp>
#include <profwire/formats/explain.hpp>
#include <profwire/formats/json.hpp>
#include <profwire/formats/text.hpp>
#include <profwire/hosted/streams.hpp>
#include <profwire/schemas/prof_dag.hpp>
#include <profwire/schemas/tflite_profiling.hpp>
#include <profwire/schemas/tfprof_log.hpp>
#include <profwire/schemas/tfprof_output.hpp>

#define CHECK(...) check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

namespace desktop {

namespace fs = std::filesystem;
namespace pw = profwire;
namespace tfl = pw::tflite_profiling;
using pw::prof_dag::ProfDAGProtos;
using pw::tf::AttrValue;
using pw::operator==;

struct Bookmark {
  pw::Str title;
  pw::Repeated<std::int32_t> deltas;
  pw::Map<pw::Str, std::int64_t> totals;
  static constexpr pw::Case<4, pw::Str> url{};
  static constexpr pw::Case<5, pw::Box<tfl::OpProfileData>> op{};
  pw::Oneof<url, op> target;
  pw::UnknownFields unknown_fields;
};

constexpr auto describe(pw::Type<Bookmark>) {
  return pw::proto3("desktop.Bookmark",
                    pw::field<1, &Bookmark::title>("title"),
                    pw::field<2, &Bookmark::deltas, pw::as::sint32>("deltas"),
                    pw::field<3, &Bookmark::totals>("totals"),
                    pw::field<4, &Bookmark::target>("url"),
                    pw::field<5, &Bookmark::target>("op"));
}

void check(bool holds, const char* what, int line) {
  if (holds) return;
  std::cerr << "desktop.cpp:" << line << ": failed: " << what << '\n';
  std::exit(1);
}

template <class Message>
pw::Document<Message> load(const fs::path& path) {
  pw::Document<Message> doc;
  const pw::Status status = doc.load(path);
  std::cerr << pw::explain_load(doc, path, status);
  CHECK(status.ok());
  return doc;
}

template <class Message>
void check_round_trips(const pw::Document<Message>& doc, const fs::path& path) {
  CHECK(doc.save(path).ok() && *load<Message>(path) == *doc);
  CHECK(*pw::encoded_size(*doc) == fs::file_size(path));
  pw::Document<Message> from_text, from_json;
  CHECK(pw::parse_text(pw::to_text(*doc), from_text).ok() && *from_text == *doc);
  std::ostringstream json;
  const auto losses = pw::write_json(*doc, pw::sink_to(json));
  CHECK(losses.ok() && !losses->any());
  CHECK(pw::parse_json(json.str(), from_json).ok() && pw::equal(*from_json, *doc));
}

std::int64_t time_of(const tfl::OpProfileData& op) { return *op.inference_microseconds->sum; }

void edit_tflite(const fs::path& data, const fs::path& out) {
  auto doc = load<tfl::BenchmarkProfilingData>(data / "tflite/mobilenet_v2_builtin.pb");
  CHECK(!doc->model_name && doc->model_name->empty() && doc->model_name.value_or("?") == "?");
  auto& ops = doc->runtime_profile.get()->subgraph_profiles[0].per_op_profiles;
  std::map<std::string, std::int64_t> by_type;
  for (const auto& op : ops) by_type[std::string(*op.node_type)] += time_of(op);
  CHECK(ops.size() == 65 && by_type.size() == 6 && by_type["CONV_2D"] == 203197);

  const auto is_other = [](const auto& op) { return op.node_type != "CONV_2D"; };
  ops.erase(std::remove_if(ops.begin(), ops.end(), is_other), ops.end());
  std::sort(ops.begin(), ops.end(), [](auto& a, auto& b) { return time_of(a) > time_of(b); });
  CHECK(ops.size() == 35 && time_of(ops.front()) == 18244);
  ops.add(doc.arena()).inference_microseconds.ensure(doc.arena()).sum = 7;
  CHECK(time_of(ops.back()) == 7 && !ops.back().mem_kb.has_value() && *ops.back().mem_kb->sum == 0);
  doc->model_name = doc.arena().copy("mobilenet_v" + std::to_string(2));
  doc->init_profile.reset();
  check_round_trips(doc, out / "convolutions.pb");
}

void merge_caffe2(const fs::path& data, const fs::path& out) {
  auto doc = load<ProfDAGProtos>(data / "caffe2/lenet.per_type.pb");
  pw::Document<ProfDAGProtos> copy;
  CHECK(pw::clone(*doc, *copy, copy.arena()).ok() && *copy == *doc);
  auto other = load<ProfDAGProtos>(data / "caffe2/lenet.per_op.pb");
  other->net_name = "merged";
  CHECK(pw::merge(*other, *doc, doc.arena()).ok());
  other.clear();  // What was merged must outlive its source.
  CHECK(doc->net_name == "merged" && *doc->stats[14].name == "lenet___0___Conv");
  std::swap(doc, copy);
  CHECK(doc->stats.size() == 14 && *doc->stats[2].mean == 0.623336613f && *copy != *doc);
  check_round_trips(copy, out / "merged.pb");
}

void walk_tree(const fs::path& data) {
  const auto doc = load<pw::tfprof::GraphNodeProto>(data / "tensorflow/cnn.graph.pb");
  std::vector<const pw::tfprof::GraphNodeProto*> nodes{&*doc};
  std::int64_t micros = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    micros += nodes[i]->exec_micros;
    for (const auto& child : nodes[i]->children) nodes.push_back(&child);
  }
  CHECK(doc->name == "_TFProfRoot" && nodes.size() == 245 && micros == 2603);
  pw::DecodeOptions shallow;
  shallow.max_depth = 10;
  pw::Document<pw::tfprof::GraphNodeProto> cut;
  CHECK(cut.load(data / "tensorflow/cnn.graph.pb", shallow).code() == pw::StatusCode::too_deep);
}

void edit_raw_dump(const fs::path& data, const fs::path& out) {
  auto doc = load<pw::tfprof::ProfileProto>(data / "tensorflow/tiny.profile.pb");
  auto& arena = doc.arena();
  CHECK(doc->has_trace && doc->nodes.size() == 54 && doc->nodes.get(999) == nullptr);
  std::map<std::string, int> kinds;
  for (const auto& [id, node] : doc->nodes) {
    for (const auto& entry : node.attrs) {
      switch (entry.value.value.which()) {
        case AttrValue::type: ++kinds["type"]; break;
        case AttrValue::list: ++kinds["list"]; break;
        default: CHECK(id == node.id);
      }
    }
  }
  CHECK(kinds["type"] == 51 && kinds["list"] == 81);
  const auto& attrs = doc->nodes.get(7)->attrs;
  CHECK(attrs.get("dtype")->value.get(AttrValue::type) == pw::tf::DT_FLOAT);
  CHECK(attrs.get(std::string("shape"))->value.get(AttrValue::shape).dim[1].size == 3);

  auto& node = doc->nodes.ensure(arena, 999);
  auto& value = node.attrs.ensure(arena, arena.copy(std::string("shape"))).value;
  value.set(AttrValue::i, 42);
  CHECK(value.holds(AttrValue::i) && value.get(AttrValue::i) == 42);
  auto& shape = value.ensure(arena, AttrValue::shape);
  for (const auto size : std::vector<std::int64_t>{2, 5}) shape.dim.add(arena).size = size;
  CHECK(!value.holds(AttrValue::i) && value.get(AttrValue::i) == 0);
  doc->nodes.erase(10);
  CHECK(doc->nodes.size() == 54 && !doc->nodes.contains(10));
  check_round_trips(doc, out / "dump.pb");
}

void scan_into_stream(const fs::path& data, const fs::path& out) {
  using Ops = pw::FieldPath<&tfl::BenchmarkProfilingData::runtime_profile,
                            &tfl::ModelProfilingData::subgraph_profiles,
                            &tfl::SubGraphProfilingData::per_op_profiles>;
  using Subgraph = pw::Ancestor<tfl::SubGraphProfilingData>;
  std::ifstream profile(data / "tflite/mobilenet_v2_builtin.pb", std::ios::binary);
  std::fstream log(out / "ops.bin",
                   std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
  pw::GrowingArena scan_arena, arena;
  const auto write = [&](const tfl::OpProfileData& op, const Subgraph& subgraph) {
    CHECK(subgraph.index() == 0 && subgraph->subgraph_name == "main");
    return pw::write_delimited(op, pw::sink_to(log), arena).ok();
  };
  char buffer[512];
  CHECK(pw::scan<Ops>(pw::source_from(profile), buffer, scan_arena, write).ok());

  log.seekg(0);
  pw::DelimitedReader reader(pw::source_from(log));
  std::int64_t total = 0;
  for (tfl::OpProfileData op; reader.next(op, arena); arena.reset()) total += time_of(op);
  CHECK(reader.status().ok() && total == 291076);
}

void build_bookmark(const fs::path& out) {
  const std::string title = "slow";
  std::vector<std::int32_t> deltas{-1, 2};
  pw::Document<Bookmark> doc;
  doc->title = pw::borrow(title);
  doc->deltas = pw::borrow(deltas);
  doc->totals.set(doc.arena(), "b", 2);
  doc->totals.set(doc.arena(), "a", 1);
  doc->target.ensure(doc.arena(), Bookmark::op).run_order = 3;
  check_round_trips(doc, out / "bookmark.pb");

  pw::EncodeOptions sorted;
  sorted.sort_maps = true;
  std::string bytes;
  CHECK(pw::encode_to(*doc, bytes, sorted).ok());
  CHECK(bytes == "\n\4slow\22\2\1\4\32\5\n\1a\20\1\32\5\n\1b\20\2*\2\60\3");
  CHECK(pw::to_text(doc->target.get(Bookmark::op)) == "run_order: 3\n");
  pw::JsonOptions compact;
  compact.compact = true;
  CHECK(pw::to_json(doc->target.get(Bookmark::op), compact) == R"({"runOrder":"3"})");
}

void handle_errors(const fs::path& data, const fs::path& out) {
  std::string bytes;
  pw::Document<ProfDAGProtos> doc;
  CHECK(pw::read_file(data / "caffe2/lenet.per_type.pb", bytes).ok() && doc.decode(bytes).ok());
  bytes.pop_back();  // The file ends in net_name, field 2, which takes 7 of its 352 bytes.
  const pw::Status cut = doc.decode(bytes);
  CHECK(cut.code() == pw::StatusCode::truncated && cut.offset() == 345 && cut.field_number() == 2);
  CHECK(!pw::explain_decode<ProfDAGProtos>(bytes, cut).empty() && doc->stats.size() == 14);
  const pw::Status absent = doc.load(out / "absent.pb");
  CHECK(absent.code() == pw::StatusCode::io_error && absent.system_error() == ENOENT);

  doc->stats[1].mean.reset();
  const pw::Status partial = doc.save(out / "partial.pb");
  CHECK(partial.code() == pw::StatusCode::missing_required && !pw::check_required(*doc).ok());
  CHECK(!pw::explain_save(doc, out / "partial.pb", partial).empty());

  const pw::ParseResult parsed = pw::parse_text("stats {\n  mean: fast\n}", doc);
  CHECK(!parsed.ok() && parsed.line() == 2 && parsed.column() == 9);
  CHECK(parsed.field_path() == "stats[0].mean" && !parsed.explanation().empty());
  pw::ParseOptions lenient;
  lenient.ignore_unknown = true;
  CHECK(pw::parse_json(R"({"netName": "n", "x": 1})", doc, lenient).ignored() == 1);
}

}  // namespace desktop

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: desktop DATA_DIR OUT_DIR\n";
    return 2;
  }
  std::filesystem::create_directories(argv[2]);
  desktop::edit_tflite(argv[1], argv[2]);
  desktop::merge_caffe2(argv[1], argv[2]);
  desktop::walk_tree(argv[1]);
  desktop::edit_raw_dump(argv[1], argv[2]);
  desktop::scan_into_stream(argv[1], argv[2]);
  desktop::build_bookmark(argv[2]);
  desktop::handle_errors(argv[1], argv[2]);
}
