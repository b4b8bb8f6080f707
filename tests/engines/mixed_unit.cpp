// Compiled once for each engine. The callbacks are named types, and not lambdas, so that both
// objects ask for the same instantiations and shared_symbols.sh can compare them.
#include "engines/mixed_unit.hpp"

#include <sstream>
#include <vector>

#include <profwire/compat/caffe2/proto/prof_dag.pb.h>
#include <profwire/firmware.hpp>
#include <profwire/formats/explain.hpp>
#include <profwire/formats/json.hpp>
#include <profwire/formats/text.hpp>
#include <profwire/fuzzing.hpp>
#include <profwire/schemas/tf/attr_value.hpp>

#include "support/streams.hpp"

namespace profwire::test {

struct CountStats {
  std::size_t count = 0;
  void operator()(const prof_dag::ProfDAGProto& /*op*/, const Ancestor<Stats>& /*root*/) {
    ++count;
  }
};

struct WriteAttr {
  void operator()(StreamWriter<tf::AttrValue>& attr) const {
    attr.set(&tf::AttrValue::value, tf::AttrValue::func, tf::NameAttrList());
  }
};

struct WriteFunction {
  void operator()(StreamWriter<tf::NameAttrList>& function) const {
    function.set(&tf::NameAttrList::name, "f");
    function.add(&tf::NameAttrList::attr, "a", WriteAttr());
    function.add(&tf::NameAttrList::attr, "b", tf::AttrValue());
  }
};

struct WriteStats {
  const Stats& from;
  void operator()(StreamWriter<Stats>& stats) const { stats.add(&Stats::stats, from.stats[0]); }
};

namespace {

bool use_documents(Document<Stats>& document, const std::string& path) {
  Document<Stats> copy;
  return copy.copy_from(*document).ok() && *copy == *document && copy.merge_from(*document).ok() &&
         *copy != *document && check_required(*copy).ok() && document.save(path).ok() &&
         parse_text(to_text(*document), copy).ok() && parse_json(to_json(*document), copy).ok() &&
         explain_load(copy, path, {}).empty() && explain_save(copy, path, {}).empty() &&
         explain_decode<Stats>({}, {}).empty() && is_valid_utf8({});
}

bool use_copies(const Document<Stats>& document) {
  Document<Stats> copy = document;
  std::stringstream stream;
  Document<Stats> lender = document;
  copy->stats.add(copy.arena(), std::move(lender->stats[0]));
  return copy.save(stream).ok() && copy.load(stream).ok() && (std::ostringstream() << copy).good();
}

bool use_streams(const Stats& stats) {
  GrowingArena arena;
  std::string bytes;
  std::vector<char> buffer(2 * *encoded_size(stats));
  CountStats counted;
  Stats again;
  using Path = FieldPath<&Stats::stats>;
  return encode_to(stats, bytes).ok() && scan<Path>(bytes, arena, counted).ok() &&
         scan<Path>(Trickle{bytes}, buffer, arena, counted).ok() &&
         counted.count == 2 * stats.stats.size() && encode_delimited(stats, buffer).ok() &&
         DelimitedReader(buffer).next(again, arena) &&
         write_delimited(stats, discard_all, arena).ok() &&
         encode_stream(stats, discard_all).ok() &&
         encode_stream<Stats>(WriteStats{stats}, discard_all).ok() &&
         encode_stream<tf::NameAttrList>(WriteFunction(), discard_all).ok();
}

bool use_recorder() {
  FixedRecorder<2> recorder([] { return std::uint32_t{0}; }, 1000, CounterBits{32});
  recorder.end(recorder.begin("ADD"));
  return print_profile(recorder, discard_all).ok() && stream_profile(recorder, discard_all).ok();
}

bool use_stand_ins() {
  caffe2::BlobProfile blob;
  std::stringstream stream;
  return blob.SerializeToOstream(&stream) && blob.ParseFromIstream(&stream) &&
         blob.ParseFromArray("", 0) && blob.ParseFromString("") && blob.MergeFromString("") &&
         blob.ParseFromString(stream.str()) && blob.ParsePartialFromString(stream.str()) &&
         blob.MergeFromString(stream.str()) && blob.ShortDebugString().empty();
}

bool use_mutator() {
  std::uint8_t bytes[64] = {};
  Document<Stats> document;
  fuzzing::libfuzzer_run<Stats>(bytes, 0, [](const Stats& /*stats*/) {});
  return fuzzing::mutate<Stats>(bytes, 0, sizeof bytes, 1).ok() &&
         fuzzing::cross_over<Stats>(bytes, 0, bytes, 0, bytes, sizeof bytes, 1).ok() &&
         fuzzing::random_message(document, sizeof bytes, 1).ok();
}

}  // namespace

MixedUnit PROFWIRE_DETAIL_ENGINE::mixed_unit() {
  return {
      PROFWIRE_DETAIL_ENGINE_NAME,
      [](const std::string& bytes, Document<Stats>& document) { return document.decode(bytes); },
      [](const Document<Stats>& document, std::string& bytes) {
        return encode_to(*document, bytes);
      },
      [](StreamWriter<Stats>& stats) { stats.set(&Stats::net_name, "net"); },
      [](const std::string& path) {
        Document<Stats> document;
        return document.load(path).ok() && use_documents(document, path) && use_copies(document) &&
               use_streams(*document) && use_recorder() && use_stand_ins() && use_mutator();
      },
  };
}

}  // namespace profwire::test
