// The file is read into the arena, and the strings point into it.
#include <sys/stat.h>

#include <cstdio>
#include <memory>

#include <upb/mem/arena.h>
#include <upb/message/message.h>
#include <upb/wire/decode.h>
#include <upb/wire/encode.h>
#include <profwire/hosted/file.hpp>

#include "codec/upb_tables.hpp"
#include "load/subject.hpp"
#include "support/require.hpp"

namespace profwire::bench {

Subject subject_for(const std::string& type, const std::string& /*mode*/) {
  const upb_MiniTable* const table = upb_table_of(type);
  const std::shared_ptr<upb_Arena> arena(upb_Arena_New(), upb_Arena_Free);
  upb_Message* const message = upb_Message_New(table, arena.get());

  const auto load = [=](const char* path) {
    std::FILE* const file = std::fopen(path, "rb");
    struct stat info {};
    require(file != nullptr && fstat(fileno(file), &info) == 0, "the file can be opened");
    const auto size = static_cast<std::size_t>(info.st_size);
    auto* const bytes = static_cast<char*>(upb_Arena_Malloc(arena.get(), size));
    require(std::fread(bytes, 1, size, file) == size && std::fclose(file) == 0, "it can be read");
    const auto options =
        static_cast<int>(upb_DecodeOptions_MaxDepth(deepest) | kUpb_DecodeOption_AliasString |
                         kUpb_DecodeOption_CheckRequired);
    require(upb_Decode(bytes, size, message, table, nullptr, options, arena.get()) ==
                kUpb_DecodeStatus_Ok,
            "upb loads");
  };
  const auto save = [=](const char* path) {
    char* bytes = nullptr;
    std::size_t size = 0;
    const auto options =
        static_cast<int>(upb_EncodeOptions_MaxDepth(deepest) | kUpb_EncodeOption_CheckRequired);
    require(upb_Encode(message, table, options, arena.get(), &bytes, &size) ==
                    kUpb_EncodeStatus_Ok &&
                write_file(path, Bytes(bytes, size)).ok(),
            "upb saves");
  };
  return {load, save};
}

}  // namespace profwire::bench
