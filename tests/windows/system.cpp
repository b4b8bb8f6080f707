#include "windows/system.hpp"

#include <stdexcept>

namespace profwire::test {
namespace {

void require_success(bool succeeded, const char* what) {
  if (succeeded) return;
  const DWORD error = GetLastError();
  throw std::runtime_error(what + (" failed with error " + std::to_string(error)));
}

Handle inheritable(HANDLE stream, const wchar_t* console_name) {
  Handle handle = [&] {
    if (stream == nullptr) return open_file(console_name, GENERIC_READ | GENERIC_WRITE);
    HANDLE copy = nullptr;
    HANDLE self = GetCurrentProcess();
    DuplicateHandle(self, stream, self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS);
    return Handle(copy);
  }();
  SetHandleInformation(handle.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  return handle;
}

}  // namespace

Handle::Handle(HANDLE handle) : handle_(handle) {
  require_success(handle != nullptr && handle != INVALID_HANDLE_VALUE, "opening a handle");
}

void Handle::close() {
  if (handle_ != nullptr) CloseHandle(std::exchange(handle_, nullptr));
}

Handle open_file(const std::filesystem::path& path, DWORD access, DWORD creation) {
  constexpr DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE;
  return Handle(CreateFileW(path.c_str(), access, sharing, nullptr, creation, 0, nullptr));
}

std::string read_all(const Handle& source) {
  std::string bytes;
  char piece[4096];
  for (DWORD size = 0; ReadFile(source.get(), piece, sizeof piece, &size, nullptr) && size != 0;) {
    bytes.append(piece, size);
  }
  return bytes;
}

std::string contents_of(const std::filesystem::path& path) {
  return read_all(open_file(path, GENERIC_READ));
}

void make_file(const std::filesystem::path& path, const std::string& bytes) {
  const Handle file = open_file(path, GENERIC_WRITE, CREATE_ALWAYS);
  auto size = static_cast<DWORD>(bytes.size());
  require_success(WriteFile(file.get(), bytes.data(), size, &size, nullptr), "WriteFile");
}

NamedPipe::NamedPipe()
    : name(LR"(\\.\pipe\profwire-)" + std::to_wstring(GetCurrentProcessId())),
      server(CreateNamedPipeW(name.c_str(), PIPE_ACCESS_DUPLEX, PIPE_TYPE_BYTE, 1, 1U << 20U,
                              1U << 20U, 0, nullptr)) {}

ToolProcess::ToolProcess(const std::wstring& arguments, const std::string& folder, Streams streams,
                         DWORD flags) {
  const Handle in = inheritable(streams.in, L"CONIN$");
  const Handle out = inheritable(streams.out, L"CONOUT$");
  const Handle err = inheritable(streams.err, L"CONOUT$");
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = in.get();
  startup.hStdOutput = out.get();
  startup.hStdError = err.get();
  std::wstring line = L"profwire " + arguments;
  require_success(CreateProcessW(L"" PROFWIRE_EXECUTABLE,
                                 line.data(),
                                 nullptr,
                                 nullptr,
                                 TRUE,
                                 flags,
                                 nullptr,
                                 std::filesystem::path(folder).c_str(),
                                 &startup,
                                 &process_),
                  "CreateProcessW");
  CloseHandle(process_.hThread);
}

ToolProcess::~ToolProcess() {
  TerminateProcess(process_.hProcess, 1);
  WaitForSingleObject(process_.hProcess, INFINITE);
  CloseHandle(process_.hProcess);
}

bool ToolProcess::is_running() const {
  return WaitForSingleObject(process_.hProcess, 0) == WAIT_TIMEOUT;
}

DWORD ToolProcess::wait() const {
  DWORD status = 0;
  require_success(WaitForSingleObject(process_.hProcess, 60000) == WAIT_OBJECT_0 &&
                      GetExitCodeProcess(process_.hProcess, &status),
                  "waiting for the tool");
  return status;
}

}  // namespace profwire::test
