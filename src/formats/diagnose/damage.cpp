#include "formats/diagnose/damage.hpp"

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string_view>

#include <profwire/wire/reader.hpp>
#include <profwire/wire/utf8.hpp>

#include "formats/common/text_encoding.hpp"
#include "formats/diagnose/bytes_as_text.hpp"
#include "formats/diagnose/delimited.hpp"
#include "formats/diagnose/thresholds.hpp"

namespace profwire::detail::diagnose {
namespace {

using namespace std::string_view_literals;

struct FileSignature {
  std::size_t offset;
  std::string_view bytes;
  std::string_view diagnosis;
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
     "the input is a TFLite model, not a profile; benchmark_model writes a profile with "
     "--enable_op_profiling=true --op_profiling_output_mode=proto"},
    {0,
     "version https://git-lfs",
     "the input is a Git LFS pointer; fetch the file itself with git lfs pull"},
};

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; ++at) ++count;
  return count;
}

// Each public method tests for one kind of damage. It returns the diagnosis, or an empty string if
// the input does not have that damage. Pre: the input is not empty.
class DamageDetector {
 public:
  DamageDetector(Bytes input, const Candidates& candidates, const OptionNames& option_names)
      : input_(reinterpret_cast<const char*>(input.data()), input.size()),
        candidates_(candidates),
        option_names_(option_names),
        original_(nearest_stats({input})) {}

  std::string other_kind_of_file() const {
    for (const FileSignature& signature : signatures) {
      if (input_.size() > signature.offset &&
          input_.substr(signature.offset, signature.bytes.size()) == signature.bytes) {
        return std::string(signature.diagnosis);
      }
    }
    return {};
  }

  std::string encoded_as_text() const {
    std::string storage;
    const std::string_view text = *to_plain_utf8(sample(), storage);
    if (!starts_as_text(text)) return {};
    if (is_hex_dump(text)) return "the input is a hex dump; turn it back into bytes with xxd -r";
    if (is_valid_start(bytes_of_hex(text))) return "the input is in hex; decode it with xxd -r -p";
    if (is_valid_start(bytes_of_base64(text))) {
      return "the input is in base64; decode it with base64 -d";
    }
    return {};
  }

  std::string recoded_as_utf16() const {
    if (encoding_of(input_).unit_size != 2) {
      const bool is_wide = is_unsupported_text(input_) || alternates_with_zeros(sample());
      return is_wide ? unsupported_text_cause : "";
    }
    std::string storage;
    const Result<std::string_view> text = to_plain_utf8(sample(), storage);
    if (starts_as_text(text.ok() ? *text : storage)) return {};
    return "the input is binary data that was turned into UTF-16, as PowerShell's > does, and "
           "that cannot be undone; have the program write the file itself, or redirect in cmd.exe";
  }

  std::string recoded_as_utf8() const {
    if (starts_as_text(input_)) return {};
    const bool has_bom = encoding_of(input_).bom_size == 3;
    if (!has_bom && !is_valid_utf8(input_)) return {};
    const std::string saved = "the input is binary data that was saved as UTF-8 text";
    const bool has_replacements = input_.find("\xEF\xBF\xBD") != std::string_view::npos;

    if (has_bom || (has_replacements && is_garbled())) {
      return saved + "; copy the original again in binary mode";
    }
    const std::string repaired = bytes_of_latin1(sample());
    const bool goes_further = valid_fields_in(repaired) > valid_fields_in(sample());
    const bool is_repaired = repaired != sample() &&
                             (goes_further ? is_valid_start(repaired) : is_valid_message(repaired));
    return is_repaired ? saved + "; undo that with iconv -f utf-8 -t latin1" : "";
  }

  std::string padded() const {
    const char fill = input_.back();
    if (fill != '\0' && fill != '\xFF') return {};
    const std::string filler = fill == '\0' ? "zeros" : "0xFF";
    const std::size_t data_size = input_.find_last_not_of(fill) + 1;
    if (data_size == 0 && input_.size() >= threshold::min_erased_bytes) {
      return "the input holds nothing but " + filler +
             ", as erased flash does; check the address that was dumped";
    }
    const std::size_t end = end_of_whole_message();
    if (end != 0 && end >= data_size && end - data_size <= threshold::max_bytes_like_padding) {
      return at_byte(end) + ": the message is padded with " + counted(input_.size() - end, "byte") +
             " of " + filler + ", as in a flash dump" +
             (end == data_size ? "; " : ", and may be cut off, since it ends like the padding; ") +
             keep_only(end);
    }
    if (input_.size() - data_size >= threshold::min_padding_after_truncation &&
        is_valid_start(input_.substr(0, data_size))) {
      return at_byte(data_size) + ": the message is cut off, and padded with " + filler +
             " from here on, as in a flash dump; write it again in full";
    }
    return {};
  }

  std::string line_end_added() const {
    const std::size_t end = end_of_whole_message();
    if (end == 0 || (input_.substr(end) != "\n" && input_.substr(end) != "\r\n")) return {};
    return at_byte(end) + ": a line end was added after the message; " + keep_only(end);
  }

  std::string lf_converted_to_crlf() const {
    const std::size_t line_ends = occurrences(sample(), "\n");
    if (line_ends == 0 || occurrences(sample(), "\r\n") != line_ends) return {};
    std::string repaired;
    for (std::size_t at = 0; at != sample().size(); ++at) {
      if (input_.substr(at, 2) != "\r\n") repaired += input_[at];
    }
    // Some converters leave an existing CRLF as it is. The repair drops that CR too, so the
    // repaired copy may not parse, and the count of line ends has to decide.
    const bool is_beyond_chance =
        line_ends >= threshold::crlfs_beyond_chance && !starts_as_text(input_);
    return is_beyond_chance || is_valid_start(repaired) ? converted("LF to CRLF") : "";
  }

  // There is no telling which LF bytes lost a CR, so this tries to put one back at each of the last
  // few before the first error.
  std::string crlf_converted_to_lf() const {
    if (!original_.error || !is_garbled() || input_.find("\r\n") != std::string_view::npos) {
      return {};
    }
    const std::size_t error_offset = original_.error->offset;
    const std::string_view head = input_.substr(0, error_offset + threshold::bytes_past_a_lost_cr);
    const std::size_t before = valid_fields_in(head);
    std::size_t at = error_offset + 2;
    for (int tries = 0; tries < threshold::tries_for_a_lost_cr && at != 0; ++tries) {
      at = head.rfind('\n', at - 1);
      if (at == std::string_view::npos) break;
      std::string repaired(head);
      repaired.insert(at, 1, '\r');
      const bool is_whole = head.size() == input_.size() && is_valid_message(repaired);
      if (is_whole || valid_fields_in(repaired) >= before + threshold::fields_of_a_repair) {
        return converted("CRLF to LF");
      }
    }
    return {};
  }

  std::string length_prefixed() const {
    const DelimitedStream stream = split_delimited(Bytes(input_), threshold::messages_of_a_sample);
    const WireStats stats = nearest_stats(stream.messages);
    const bool reads = stream.is_whole() ? !stats.error
                                         : stats.known >= threshold::fields_of_a_truncated_stream &&
                                               original_.error;
    const bool is_better = score_of(stats) > score_of(original_) || original_.error ||
                           stream.messages.size() == threshold::messages_of_a_sample;
    if (reads && is_better && is_plausible(stats) && stats.error_count == 0) {
      return "the input is length-prefixed, as a stream of delimited messages is; read it with " +
             std::string(option_names_.delimited);
    }
    // The prefix may also be a 32-bit length in either byte order, or gRPC's, which is a flag byte
    // and then such a length.
    for (const std::size_t prefix : {std::size_t{4}, std::size_t{5}}) {
      if (input_.size() <= prefix) break;
      const std::uint8_t* const at = Bytes(input_).data() + prefix - 4;
      const std::uint8_t reversed[] = {at[3], at[2], at[1], at[0]};
      const std::size_t rest = input_.size() - prefix;
      const bool is_length =
          load_little<std::uint32_t>(at) == rest || load_little<std::uint32_t>(reversed) == rest;
      if (is_length && is_valid_start(input_.substr(prefix))) {
        return "the input is length-prefixed, with " + counted(prefix, "byte") +
               "; drop them with tail -c +" + std::to_string(prefix + 1);
      }
    }
    return {};
  }

 private:
  std::string_view sample() const { return input_.substr(0, threshold::bytes_of_a_sample); }

  // Whether anything is wrong with the input besides truncation.
  bool is_garbled() const { return original_.error_count + original_.mismatched() != 0; }

  WireStats nearest_stats(const std::vector<Bytes>& messages) const {
    return nearest_fit(
        stats_per_candidate(messages, candidates_, threshold::max_depth_of_a_repair));
  }

  bool is_valid_message(std::string_view bytes) const {
    const WireStats stats = nearest_stats({Bytes(bytes)});
    return is_plausible(stats) && !stats.error;
  }

  // Whether the bytes are a message of a candidate type, or the start of one.
  bool is_valid_start(std::string_view bytes) const {
    const WireStats stats = nearest_stats({Bytes(bytes)});
    return is_plausible(stats) && stats.error_count == 0 &&
           (!stats.error || stats.known >= threshold::fields_beyond_chance);
  }

  // Counts the known fields that come before the first error or unknown field.
  std::size_t valid_fields_in(std::string_view bytes) const {
    const WireStats whole =
        wire_stats_of(Bytes(bytes), *original_.type, threshold::max_depth_of_a_repair);
    const std::size_t end = whole.first_unknown.value_or(bytes.size());
    const Bytes valid(bytes.data(), whole.error ? std::min(end, whole.error->offset) : end);
    return wire_stats_of(valid, *original_.type, threshold::max_depth_of_a_repair).known;
  }

  // If the input is a valid message followed by bytes that are no field, returns the size of the
  // message. Otherwise it returns 0.
  std::size_t end_of_whole_message() const {
    Reader reader{Bytes(input_)};
    while (reader.next()) {
    }
    return !reader.ok() && is_valid_message(input_.substr(0, reader.offset())) ? reader.offset()
                                                                               : 0;
  }

  static std::string keep_only(std::size_t size) {
    return "keep the message alone with head -c " + std::to_string(size);
  }

  static std::string converted(const char* how) {
    return std::string("the input is binary data whose line ends were converted from ") + how +
           "; copy it again in binary mode (fopen with \"wb\", adb exec-out, -text in "
           ".gitattributes)";
  }

  std::string_view input_;
  const Candidates& candidates_;
  const OptionNames& option_names_;
  WireStats original_;  // of the unrepaired input, as the candidate that fits it best
};

std::string first_diagnosis(const DamageDetector& detector,
                            std::initializer_list<std::string (DamageDetector::*)() const> tests) {
  for (const auto test : tests) {
    std::string diagnosis = (detector.*test)();
    if (!diagnosis.empty()) return diagnosis;
  }
  return {};
}

}  // namespace

std::string diagnose_wrapping(Bytes input, const Candidates& candidates) {
  if (input.empty()) return {};
  return first_diagnosis(DamageDetector(input, candidates, library_option_names),
                         {&DamageDetector::other_kind_of_file,
                          &DamageDetector::encoded_as_text,
                          &DamageDetector::recoded_as_utf16});
}

std::string diagnose_length_prefix(Bytes input, const Candidates& candidates,
                                   const OptionNames& option_names) {
  return input.empty() ? "" : DamageDetector(input, candidates, option_names).length_prefixed();
}

std::string diagnose_damage(Bytes input, const Candidates& candidates,
                            const OptionNames& option_names) {
  if (input.empty()) return {};
  return first_diagnosis(DamageDetector(input, candidates, option_names),
                         {&DamageDetector::other_kind_of_file,
                          &DamageDetector::encoded_as_text,
                          &DamageDetector::length_prefixed,
                          &DamageDetector::recoded_as_utf16,
                          &DamageDetector::line_end_added,
                          &DamageDetector::lf_converted_to_crlf,
                          &DamageDetector::recoded_as_utf8,
                          &DamageDetector::padded,
                          &DamageDetector::crlf_converted_to_lf});
}

}  // namespace profwire::detail::diagnose
