// What the text and JSON functions report.
#pragma once

#include <cstddef>
#include <string>

#include <profwire/values/detail/access.hpp>
#include <profwire/values/status.hpp>

namespace profwire {

// What parsing the output would not bring back. With no loss, a message that survives encode and
// decode comes back equal. Later releases may add members.
struct Losses {
  // Text shows them by number, which no parser takes back; JSON leaves them out.
  std::size_t unknown_fields = 0;
  // Strings in which JSON has U+FFFD for bytes that are not UTF-8. Text escapes such bytes.
  std::size_t non_utf8_strings = 0;
  // NaNs with a sign or a payload: both forms have only one NaN.
  std::size_t altered_nans = 0;

  bool any() const { return unknown_fields != 0 || non_utf8_strings != 0 || altered_nans != 0; }
};

class [[nodiscard]] ParseResult {
 public:
  bool ok() const { return raw_.status.ok(); }
  // Its offset counts the bytes of the input as it was given, in UTF-16 too.
  Status status() const { return raw_.status; }

  // All of the below in one line, or empty when ok():
  //   line 3, column 11, in stats[0].mean: expected a number, found "fast"
  std::string explanation() const;

  // From 1; a column counts characters. 0 when ok().
  std::size_t line() const { return raw_.line; }
  std::size_t column() const { return raw_.column; }
  // Shortened when it is long, and empty for a fault that lies in no field.
  const std::string& field_path() const { return raw_.field_path; }
  const std::string& cause() const { return raw_.cause; }

  // How many fields and enum names the option ignore_unknown skipped.
  std::size_t ignored() const { return raw_.ignored; }

 private:
  friend struct detail::Access;

  struct Raw {
    Status status;
    std::size_t line = 0;
    std::size_t column = 0;
    std::size_t ignored = 0;
    std::string field_path;
    std::string cause;
  };
  Raw raw_;
};

}  // namespace profwire
