// The loader of descriptor sets, and all that then runs on what it loaded.
#include <algorithm>
#include <string>
#include <vector>

#include <profwire/dynamic/detail/any_type.hpp>
#include <profwire/dynamic/detail/loaded_schema.hpp>
#include <profwire/formats/check_declaration.hpp>
#include <profwire/formats/detail/erased.hpp>
#include <profwire/hosted/growing_arena.hpp>
#include <profwire/wire/utf8.hpp>

#include "support/every_feature2.hpp"
#include "support/files.hpp"
#include "support/harness.hpp"
#include "support/hex.hpp"

namespace profwire::fuzz {
namespace {

bool is_one_clean_line(const std::string& text) {
  return is_valid_utf8(text) && text.find_first_of("\n\r\x1B") == std::string::npos;
}

void check_loaded_message(const detail::MessageDescriptor& type, Bytes input) {
  DecodeOptions reading;
  EncodeOptions writing;
  ParseOptions parsing;
  reading.allow_partial = writing.allow_partial = parsing.allow_partial = true;
  GrowingArena arena;
  void* const message = type.create(arena);
  if (!detail::decode_as(type, input, message, arena, reading).ok()) return;

  std::string bytes;
  std::string bytes_again;
  void* const again = type.create(arena);
  // An entry that had no value gains an empty message, which may lie a level too deep.
  const Status written = detail::encode_as(type, message, bytes, writing);
  if (written.code() == StatusCode::too_deep) return;
  FUZZ_ASSERT(written.ok() && detail::decode_as(type, bytes, again, arena, reading).ok());
  FUZZ_ASSERT(detail::encode_as(type, again, bytes_again, writing).ok() && bytes_again == bytes);

  const std::string json = detail::to_json(type, message, {});
  FUZZ_ASSERT(is_valid_utf8(json));
  std::string text;
  const auto append = append_to(text);
  const Result<Losses> losses = detail::write_text(type, message, detail::erase_sink(append), {});
  if (!losses.ok() || losses->any()) return;
  FUZZ_ASSERT(detail::parse_text(text, type, again, arena, parsing).ok());
  FUZZ_ASSERT(detail::to_text(type, again, {}) == text);
}

// The payload is a set and then a message, whose size the knobs give.
void check_schema(const Case& input) {
  const std::size_t message_size = std::min<std::size_t>(input.knobs, input.payload.size());
  const std::string_view set = input.text().substr(0, input.payload.size() - message_size);
  detail::LoadedSchema schema;
  const std::string error = schema.load(set);
  FUZZ_ASSERT(is_one_clean_line(error));
  if (schema.messages().empty()) return;
  FUZZ_ASSERT(error.empty());
  const detail::MessageDescriptor& type =
      *schema.messages()[input.selector % schema.messages().size()];
  check_loaded_message(type, Bytes(input.payload.data() + set.size(), message_size));

  // The check goes by the name, so this holds a declaration against whatever type was chosen.
  detail::MessageDescriptor declared = detail::descriptor_of<every2::Everything>();
  declared.full_name = type.full_name;
  for (const std::string& difference : detail::check_declaration(declared, set)) {
    FUZZ_ASSERT(is_one_clean_line(difference));
  }
}

std::vector<std::string> schema_seeds() {
  const std::string set = test::read_bytes(test::source_path("tests/dynamic/editions.desc"));
  std::vector<std::string> inputs;
  for (const auto& row : test::read_table(test::source_path("tests/dynamic/editions.tsv"))) {
    const std::string message = test::from_hex(row[1]);
    inputs.push_back(make_input(row[0] == "e23.All" ? 0 : 3, message.size(), set + message));
  }
  return inputs;
}

}  // namespace

const Harness schema_harness = {"schema", check_schema, schema_seeds, not_a_message};

}  // namespace profwire::fuzz
