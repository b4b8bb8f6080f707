// What a caller may give as the name of a file.
#pragma once

#include <type_traits>
#include <utility>

#include <profwire/wire/detail/standard.hpp>

namespace profwire::detail {

// A file's name for the length of a call: a C string, a std::string or a std::filesystem::path, and
// on Windows the wide forms too. A narrow name means what it does to fopen.
class FileName {
  template <class Name, class Char>
  using IfMadeOf =
      std::enable_if_t<std::is_same_v<decltype(std::declval<const Name&>().c_str()), const Char*>,
                       int>;
  const char* narrow_ = nullptr;

 public:
  FileName(const char* name) : narrow_(name) {}
  template <class Name, IfMadeOf<Name, char> = 0>
  FileName(const Name& name) : narrow_(name.c_str()) {}

  // Null if the name is wide.
  const char* narrow() const { return narrow_; }

#if defined(_WIN32)
  FileName(const wchar_t* name) : wide_(name) {}
  template <class Name, IfMadeOf<Name, wchar_t> = 0>
  FileName(const Name& name) : wide_(name.c_str()) {}

  // Null if the name is narrow.
  const wchar_t* wide() const { return wide_; }

 private:
  const wchar_t* wide_ = nullptr;
#endif
};

}  // namespace profwire::detail
