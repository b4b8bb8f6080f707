// A host for the tool that touches no file.
#pragma once

#include <algorithm>
#include <cerrno>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "tool/io/host.hpp"

namespace profwire::test {

class MemoryHost : public tool::Host {
 public:
  std::map<std::string, std::string> files;  // "-" is standard input; -o writes here
  tool::Display display;                     // of standard output
  std::size_t piece_size = 0;  // otherwise files are pipes that give so much at a time
  std::string out;
  std::string err;

  Status read(const std::string& path, detail::HeapBuffer& bytes) override {
    const auto file = files.find(path);
    if (file == files.end()) return Status::from_errno(ENOENT);
    bytes.resize(file->second.size());
    if (bytes.size() != file->second.size()) return Status(StatusCode::out_of_memory);
    std::copy(file->second.begin(), file->second.end(), reinterpret_cast<char*>(bytes.data()));
    return {};
  }

  bool may_stay_open(const std::string& /*path*/) override { return piece_size != 0; }

  Status read_as_it_comes(const std::string& path, tool::Interrupt /*interrupt*/,
                          const std::function<bool(std::string_view)>& take) override {
    const auto file = files.find(path);
    if (file == files.end()) return Status::from_errno(ENOENT);
    const std::string_view text = file->second;
    const std::size_t step = piece_size != 0 ? piece_size : text.size();
    for (std::size_t at = 0; at < text.size() && take(text.substr(at, step));) at += step;
    return {};
  }

  bool is_same_file(const std::string& input, const std::string& output) override {
    return input == output && output != "-";
  }

  Status open(const std::string& path, std::unique_ptr<tool::Destination>& destination) override {
    destination = std::make_unique<MemoryDestination>(*this, path);
    return {};
  }

  void write_error(std::string_view text) override { err += text; }

 private:
  class MemoryDestination : public tool::Destination {
   public:
    MemoryDestination(MemoryHost& host, std::string path) : host_(host), path_(std::move(path)) {}

    tool::Display display() const override { return is_file() ? tool::Display() : host_.display; }

    Status write(Bytes bytes) override {
      std::string& text = is_file() ? temporary_ : host_.out;
      text.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
      return {};
    }

    Status commit() override {
      if (is_file()) host_.files[path_] = std::move(temporary_);
      return {};
    }

   private:
    bool is_file() const { return path_ != "-"; }

    MemoryHost& host_;
    std::string path_;
    std::string temporary_;
  };
};

}  // namespace profwire::test
