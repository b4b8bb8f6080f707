// Windows' own calls, to set up and to judge what the library and the tool do.
#pragma once

#include <windows.h>

#include <filesystem>
#include <string>
#include <utility>

namespace profwire::test {

class Handle {
 public:
  // Throws if the handle is none.
  explicit Handle(HANDLE handle);
  Handle(Handle&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  ~Handle() { close(); }

  HANDLE get() const { return handle_; }
  void close();

 private:
  HANDLE handle_;
};

// Others may read it and write it, but not delete it.
Handle open_file(const std::filesystem::path& path, DWORD access, DWORD creation = OPEN_EXISTING);
std::string read_all(const Handle& source);
std::string contents_of(const std::filesystem::path& path);
void make_file(const std::filesystem::path& path, const std::string& bytes);

// The server's end of a named pipe, for one client. It holds 1 MiB before a writer has to wait.
struct NamedPipe {
  NamedPipe();

  std::wstring name;
  Handle server;
};

// The tool, running. A stream that is null here is the console's.
class ToolProcess {
 public:
  struct Streams {
    HANDLE in = nullptr;
    HANDLE out = nullptr;
    HANDLE err = nullptr;
  };

  ToolProcess(const std::wstring& arguments, const std::string& folder, Streams streams,
              DWORD flags = 0);
  ToolProcess(const ToolProcess&) = delete;
  ToolProcess& operator=(const ToolProcess&) = delete;
  // Ends it, if it still runs.
  ~ToolProcess();

  DWORD id() const { return process_.dwProcessId; }
  bool is_running() const;
  // Its exit status. Throws after a minute.
  DWORD wait() const;

 private:
  PROCESS_INFORMATION process_{};
};

}  // namespace profwire::test
