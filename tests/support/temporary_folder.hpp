#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace profwire::test {

// A new folder that is removed with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::string path(std::string_view name) const;
  // Returns the file's path.
  std::string write(std::string_view name, std::string_view bytes) const;
  std::size_t entry_count() const;

 private:
  std::string path_;
};

}  // namespace profwire::test
