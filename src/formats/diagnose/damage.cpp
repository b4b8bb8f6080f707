#include "formats/diagnose/explain.hpp"

#include <algorithm>

#include <profwire/wire/detail/cursor.hpp>
#include <profwire/wire/utf8.hpp>

#include "formats/common/characters.hpp"
#include "formats/common/text_encoding.hpp"

namespace profwire::detail::diagnose {
namespace {

using namespace std::string_view_literals;

// Damage is named whatever depth the caller allows.
constexpr std::uint32_t any_depth = 1U << 16U;

struct FileSignature {
  std::size_t offset;
  std::string_view bytes;
  const char* diagnosis;
};

constexpr FileSignature signatures[] = {
    {0, "\x1F\x8B", "the input is gzip-compressed; unpack it with gunzip"},
    {0, "\x28\xB5\x2F\xFD", "the input is zstd-compressed; unpack it with unzstd"},
    {0, "\xFD\x37zXZ\0"sv, "the input is xz-compressed; unpack it with unxz"},
    {4, "1AY&SY", "the input is bzip2-compressed; unpack it with bunzip2"},
    {0, "PK\x03\x04", "the input is a zip archive; unpack it with unzip"},
    {257, "ustar", "the input is a tar archive; unpack it with tar -xf"},
    {4,
     "TFL3",
     "the input is a TFLite model, not a profile; give it as --model beside a profile, which "
     "benchmark_model writes with --enable_op_profiling=true"},
    {0,
     "version https://git-lfs",
     "the input is a Git LFS pointer; fetch the file itself with git lfs pull"},
};

bool consists_of(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

// Binary data that is written out as text has nothing but that notation's characters, and more of
// them in its first line than a word or a number has.
std::string written_as_text(std::string_view text) {
  const std::string_view first_line = text.substr(0, text.find_first_of("\r\n"));
  if (first_line.size() < 12 || text.find_first_of("abcdefABCDEF") == std::string_view::npos) {
    return {};
  }
  // xxd, hexdump and od start with an offset of 6 to 8 zeros.
  if (const std::size_t zeros = first_line.find_first_not_of('0');
      zeros >= 6 && zeros <= 8 && consists_of(first_line.substr(zeros, 1), ": ")) {
    return "the input is a hex dump; turn it back into bytes with xxd -r";
  }
  if (consists_of(text, "0123456789abcdefABCDEFx\\,:- \t\r\n")) {
    return "the input is in hex; decode it with xxd -r -p";
  }
  const auto is_base64 = [](char c) {
    return is_word_character(c) || consists_of({&c, 1}, "+/-=\r\n");
  };
  const bool is_word = consists_of(first_line, "abcdefghijklmnopqrstuvwxyz_");
  if (is_word || !std::all_of(text.begin(), text.end(), is_base64)) return {};
  return "the input is in base64; decode it with base64 -d";
}

// Something follows the message if the first error stands between two top-level fields.
std::string bytes_added(std::string_view input, const WireStats& stats) {
  const char fill = input.back();
  const std::string filler = fill == '\0' ? "zeros" : "0xFF";
  const bool may_be_padded = fill == '\0' || fill == '\xFF';
  const std::size_t data_size = input.find_last_not_of(fill) + 1;
  if (may_be_padded && data_size == 0) {
    return "the input holds nothing but " + filler +
           ", as erased flash does; check the address that was dumped";
  }
  if (!stats.error || stats.known == 0) return {};

  const std::size_t end = stats.error->offset;
  const bool is_whole = stats.conflicting == 0 && end == end_of_whole_fields(Bytes(input));
  const std::string cure = "keep the message alone with head -c " + std::to_string(end);
  if (is_whole && (input.substr(end) == "\n" || input.substr(end) == "\r\n")) {
    return at_byte(end) + ": a line end was added after the message; " + cure;
  }
  if (!may_be_padded) return {};
  if (is_whole && end >= data_size) {
    return at_byte(end) + ": the message is padded with " + counted(input.size() - end, "byte") +
           " of " + filler + ", as in a flash dump" +
           (end == data_size ? "; " : ", and may be cut off, since it ends like the padding; ") +
           cure;
  }
  // A number may end in such bytes too, but is not this long.
  if (input.size() - data_size > max_varint_size && stats.known >= fields_beyond_chance) {
    return at_byte(data_size) + ": the message is cut off, and padded with " + filler +
           " from here on, as in a flash dump; write it again in full";
  }
  return {};
}

// Binary data with a number of 128 or more in it is hardly ever valid UTF-8.
std::string saved_as_utf8(std::string_view input) {
  const std::string saved = "the input is binary data that was saved as UTF-8 text; ";
  const bool is_utf8 = is_valid_utf8(input);
  if (encoding_of(input).bom_size == 3 ||
      (is_utf8 && input.find("\xEF\xBF\xBD") != std::string_view::npos)) {
    return saved + "copy the original again in binary mode";
  }
  // The characters of Latin-1 beyond ASCII start with C2 or C3.
  const auto is_beyond_latin1 = [](char c) { return byte_of(c) > 0xC3; };
  const bool is_latin1 = is_utf8 && input.find_first_of("\xC2\xC3") != std::string_view::npos &&
                         std::none_of(input.begin(), input.end(), is_beyond_latin1);
  return is_latin1 ? saved + "undo that with iconv -f utf-8 -t latin1" : "";
}

// LF is also the tag of field 1, and CR may be the end of the length before it. If that is lost,
// the tag is taken for it, and the first fault directly follows an LF.
std::string line_ends_converted(std::string_view input, const WireStats& stats) {
  std::size_t line_ends = 0;
  std::size_t with_cr = 0;
  for (std::size_t at = 0; (at = input.find('\n', at)) != std::string_view::npos; ++at) {
    ++line_ends;
    if (at != 0 && input[at - 1] == '\r') ++with_cr;
  }
  const std::size_t fault = std::min(stats.first_unknown.value_or(input.size()),
                                     stats.error ? stats.error->offset : input.size());
  const bool has_gained_cr = with_cr != 0 && with_cr == line_ends;
  const bool has_lost_cr = with_cr == 0 && stats.known != 0 && fault != 0 && fault < input.size() &&
                           input[fault - 1] == '\n';
  if (!has_gained_cr && !has_lost_cr) return {};
  return std::string("the input is binary data whose line ends were converted from ") +
         (has_gained_cr ? "LF to CRLF" : "CRLF to LF") +
         "; copy it again in binary mode (fopen with \"wb\", adb exec-out, -text in "
         ".gitattributes)";
}

}  // namespace

bool starts_as_text(std::string_view text) {
  // Binary messages have control characters in nearly every field, so a page is plenty.
  const std::string_view start = text.substr(0, 4096);
  return std::none_of(start.begin(), start.end(), [](char c) {
    return byte_of(c) < ' ' && !consists_of({&c, 1}, "\t\r\n\f\v\x1B");
  });
}

DelimitedStream split_delimited(Bytes input, std::size_t max_messages) {
  DelimitedStream stream;
  Cursor in{input.begin(), input.end()};
  while (in.left() != 0 && stream.messages.size() < max_messages) {
    std::uint64_t length = 0;
    const StatusCode code = parse_varint(in, max_varint_size, length);
    if (code == StatusCode::malformed || length > max_message_size) break;
    if (code == StatusCode::truncated) return {stream.messages, stream.end, 1};
    const Bytes message(in.at, std::min(static_cast<std::size_t>(length), in.left()));
    stream.messages.push_back(message);
    stream.missing_bytes = length - message.size();
    in.at = message.end();
    if (stream.missing_bytes == 0) stream.end = input.size() - in.left();
  }
  return stream;
}

std::string diagnose_wrapping(Bytes input) {
  const std::string_view raw = characters_of(input);
  for (const auto& [offset, bytes, diagnosis] : signatures) {
    if (raw.size() > offset && raw.substr(offset, bytes.size()) == bytes) return diagnosis;
  }
  if (is_unsupported_text(raw)) return unsupported_text_cause;
  std::string storage;
  const Result<std::string_view> plain = to_plain_utf8(raw, storage);
  const std::string_view text = plain.ok() ? *plain : storage;
  if (starts_as_text(text)) return written_as_text(text);
  if (encoding_of(raw).unit_size != 2) return {};
  return "the input is binary data that was turned into UTF-16, as PowerShell's > does, and that "
         "cannot be undone; have the program write the file itself, or redirect in cmd.exe";
}

std::string diagnose_length_prefix(Bytes input, const Candidates& candidates,
                                   const OptionNames& names) {
  // A 32-bit length is in either byte order. gRPC's follows a flag byte.
  for (std::size_t prefix = 4; prefix <= 5 && prefix < input.size(); ++prefix) {
    const std::uint8_t* const at = input.data() + prefix - 4;
    const std::uint8_t reversed[] = {at[3], at[2], at[1], at[0]};
    const std::size_t rest = input.size() - prefix;
    if (load_little<std::uint32_t>(at) == rest || load_little<std::uint32_t>(reversed) == rest) {
      return "the input is length-prefixed, with " + counted(prefix, "byte") +
             "; drop them with tail -c +" + std::to_string(prefix + 1);
    }
  }
  // Any bytes can be split at varints, so the parts must also be messages, and better ones than the
  // same bytes are as a whole.
  constexpr std::size_t messages_to_read = 1024;
  const std::vector<Bytes> messages = split_delimited(input, messages_to_read).messages;
  if (messages.empty()) return {};
  const Bytes whole(input.data(), static_cast<std::size_t>(messages.back().end() - input.begin()));
  const WireStats stream = best_readings(messages, candidates, any_depth).front();
  if (stream.is_malformed || stream.conflicting != 0 || stream.known_bytes <= whole.size() / 2 ||
      stream.known_bytes <= best_readings({whole}, candidates, any_depth).front().known_bytes) {
    return {};
  }
  return "the input is length-prefixed, as a stream of delimited messages is; read it with " +
         std::string(names.delimited);
}

std::string diagnose_damage(Bytes input, const Candidates& candidates, const OptionNames& names) {
  const std::string_view raw = characters_of(input);
  std::string diagnosis = diagnose_wrapping(input);
  if (!diagnosis.empty() || input.empty() || encoding_of(raw).unit_size == 2) return diagnosis;

  const WireStats stats = best_readings({input}, candidates, any_depth).front();
  const bool is_plain = starts_as_text(raw);
  if (!is_plain) diagnosis = diagnose_length_prefix(input, candidates, names);
  if (diagnosis.empty()) diagnosis = bytes_added(raw, stats);
  if (is_plain) return diagnosis;
  const bool is_only_cut_off = !stats.is_malformed && stats.mismatched() == 0 && stats.known != 0;
  if (diagnosis.empty() && !is_only_cut_off) diagnosis = line_ends_converted(raw, stats);
  return diagnosis.empty() ? saved_as_utf8(raw) : diagnosis;
}

}  // namespace profwire::detail::diagnose
