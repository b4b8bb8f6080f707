// The tool with what only a Windows program can give it: its pipes, its console and its Ctrl-C.
// tool_test.sh has the rest.
#include <string>

#include <doctest/doctest.h>

#include "support/files.hpp"
#include "support/temporary_folder.hpp"
#include "support/wire_bytes.hpp"
#include "windows/system.hpp"

namespace profwire::test {
namespace {

// A folder in which in.pb is a sample and deep.pb is megabytes as text, and files for the streams.
struct Scene {
  Scene() {
    folder.write("in.pb", original);
    folder.write("deep.pb", nested_fields({12}, 2000));
  }

  ToolProcess start(const std::wstring& arguments, HANDLE out = nullptr) const {
    return {arguments,
            folder.path(""),
            {nul.get(), out != nullptr ? out : nul.get(), errors.get()}};
  }
  DWORD run_on_console(const std::wstring& arguments) const {
    return ToolProcess(arguments, folder.path(""), {}).wait();
  }
  std::string said() const { return contents_of(folder.path("errors")); }

  const std::string original = read_bytes(data_path("tensorflow/tiny.profile.pb"));
  const TemporaryFolder folder;
  const Handle nul = open_file("NUL", GENERIC_READ | GENERIC_WRITE);
  const Handle errors = open_file(folder.path("errors"), GENERIC_WRITE, CREATE_NEW);
};

struct AnonymousPipe {
  static AnonymousPipe make() {
    HANDLE from = nullptr;
    HANDLE to = nullptr;
    CreatePipe(&from, &to, nullptr, 0);
    return {Handle(from), Handle(to)};
  }

  Handle reader;
  Handle writer;
};

// A console with no window, for this process and its children. A tool that waits for input owns it.
class HiddenConsole {
 public:
  explicit HiddenConsole(const Scene& scene)
      : owner_(L"check -", ".", {input_.reader.get(), scene.nul.get(), scene.nul.get()},
               CREATE_NO_WINDOW) {
    FreeConsole();
    for (int tries = 0; !AttachConsole(owner_.id()); Sleep(20)) REQUIRE(++tries < 1000);
  }
  HiddenConsole(const HiddenConsole&) = delete;
  HiddenConsole& operator=(const HiddenConsole&) = delete;
  ~HiddenConsole() { FreeConsole(); }

  static bool shows(const std::wstring& text) {
    const Handle screen = open_file("CONOUT$", GENERIC_READ | GENERIC_WRITE);
    std::wstring shown(2000, L' ');
    DWORD size = 0;
    REQUIRE(ReadConsoleOutputCharacterW(screen.get(), shown.data(), 2000, {0, 0}, &size));
    return shown.find(text) != std::wstring::npos;
  }

 private:
  AnonymousPipe input_ = AnonymousPipe::make();
  ToolProcess owner_;
};

TEST_CASE("a closed pipe ends the tool quietly, however little it had to write") {
  for (const wchar_t* const command : {L"convert deep.pb --to text", L"check in.pb"}) {
    const Scene scene;
    AnonymousPipe pipe = AnonymousPipe::make();
    pipe.reader.close();
    CHECK(scene.start(command, pipe.writer.get()).wait() == 0);
    CHECK(scene.said().empty());
  }
}

TEST_CASE("-o writes to a named pipe") {
  const Scene scene;
  const NamedPipe pipe;
  REQUIRE(scene.start(L"convert in.pb --to binary -o " + pipe.name).wait() == 0);
  CHECK((read_all(pipe.server) == scene.original));
}

TEST_CASE("a named pipe that its server closes ends the tool quietly") {
  const Scene scene;
  NamedPipe pipe;
  const ToolProcess tool = scene.start(L"convert deep.pb --to text -o " + pipe.name);
  for (DWORD waiting = 0; waiting == 0; Sleep(10)) {
    REQUIRE(tool.is_running());
    PeekNamedPipe(pipe.server.get(), nullptr, 0, nullptr, &waiting, nullptr);
  }
  pipe.server.close();
  CHECK(tool.wait() == 0);
  CHECK(scene.said().empty());
}

TEST_CASE("-o leaves a file that another program has open, and says why") {
  const Scene scene;
  const Handle reader = open_file(scene.folder.path("in.pb"), GENERIC_READ);
  CHECK(scene.start(L"convert in.pb --to json -o in.pb").wait() == 1);
  CHECK(scene.said() == "profwire: error: in.pb: cannot write: Permission denied\n");
  CHECK((read_all(reader) == scene.original));
  CHECK(scene.folder.entry_count() == 3);
}

TEST_CASE("a name with half a surrogate pair is refused, and no other name is written") {
  const Scene scene;
  CHECK(scene.start(L"convert in.pb --to json -o " + std::wstring(1, 0xD800)).wait() == 2);
  CHECK(scene.said() == "profwire: error: an argument is not valid Unicode\n");
  CHECK(scene.folder.entry_count() == 3);
}

TEST_CASE("a console shows any name, whatever its code page") {
  const Scene scene;
  const HiddenConsole console(scene);
  REQUIRE(SetConsoleOutputCP(437));
  SUBCASE("standard output") {
    CHECK(scene.run_on_console(L"check модель.pb") == 1);
    CHECK(console.shows(L"модель.pb: error: No such file"));
  }
  SUBCASE("standard error") {
    CHECK(scene.run_on_console(L"top модель.pb") == 1);
    CHECK(console.shows(L"profwire: error: модель.pb: No such file"));
  }
  SUBCASE("-o CON") {
    scene.folder.write("dag.txt", "net_name: 'модель'");
    CHECK(scene.start(L"convert dag.txt --to json -o CON").wait() == 0);
    CHECK(console.shows(L"\"netName\": \"модель\""));
  }
  CHECK(GetConsoleOutputCP() == 437);
}

TEST_CASE("a console is refused binary output") {
  const Scene scene;
  const HiddenConsole console(scene);
  CHECK(scene.run_on_console(L"convert in.pb --to binary") == 2);
  CHECK(scene.start(L"convert in.pb --to binary -o CON").wait() == 2);
  CHECK(scene.said().find("would garble the terminal") != std::string::npos);
}

TEST_CASE("Ctrl-C leaves the old file and no new one, with Windows' status for it") {
  const Scene scene;
  const HiddenConsole console(scene);
  // This is 500 MB as text, so the event comes long before the end.
  scene.folder.write("deep.pb", nested_fields({12}, 16000));
  // The event goes to all on the console. A process can inherit being deaf to it, but not a
  // handler.
  REQUIRE(SetConsoleCtrlHandler(nullptr, FALSE));
  REQUIRE(SetConsoleCtrlHandler([](DWORD /*event*/) -> BOOL { return TRUE; }, TRUE));
  const ToolProcess tool = scene.start(L"convert deep.pb --to text -o in.pb");
  while (scene.folder.entry_count() == 3 && tool.is_running()) Sleep(1);
  REQUIRE(GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0));
  CHECK(tool.wait() == STATUS_CONTROL_C_EXIT);
  CHECK((read_bytes(scene.folder.path("in.pb")) == scene.original));
  CHECK(scene.folder.entry_count() == 3);
}

}  // namespace
}  // namespace profwire::test
