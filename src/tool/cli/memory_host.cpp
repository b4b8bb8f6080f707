#include "tool/cli/memory_host.hpp"

#include <algorithm>
#include <cerrno>
#include <utility>

namespace profwire::tool {
namespace {

class MemoryDestination : public Destination {
 public:
  MemoryDestination(MemoryHost& host, std::string path) : host_(host), path_(std::move(path)) {}

  Display display() const override { return is_file() ? Display() : host_.display; }

  Status write(Bytes bytes) override {
    std::string& text = is_file() ? draft_ : host_.out;
    text.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return {};
  }

  Status commit() override {
    if (is_file()) host_.files[path_] = std::move(draft_);
    return {};
  }

 private:
  bool is_file() const { return path_ != "-"; }

  MemoryHost& host_;
  std::string path_;
  std::string draft_;
};

}  // namespace

Status MemoryHost::read(const std::string& path, detail::HeapBuffer& bytes) {
  const auto file = files.find(path);
  if (file == files.end()) return Status::from_errno(ENOENT);
  bytes.resize(file->second.size());
  if (bytes.size() != file->second.size()) return Status(StatusCode::out_of_memory);
  std::copy(file->second.begin(), file->second.end(), reinterpret_cast<char*>(bytes.data()));
  return {};
}

Status MemoryHost::open(const std::string& path, std::unique_ptr<Destination>& destination) {
  destination = std::make_unique<MemoryDestination>(*this, path);
  return {};
}

}  // namespace profwire::tool
