#include <cstring>
#include <memory>

#include <upb/mem/arena.h>
#include <upb/message/message.h>
#include <upb/wire/decode.h>
#include <upb/wire/encode.h>

#include "codec/contender.hpp"
#include "codec/upb_tables.hpp"
#include "support/require.hpp"

namespace profwire::bench {
namespace {

using UpbArena = std::unique_ptr<upb_Arena, void (*)(upb_Arena*)>;

class UpbCodec {
 public:
  explicit UpbCodec(const Input& input)
      : input_(input),
        table_(upb_table_of(input.type)),
        block_(new char[warm_arena_size(input)]),
        output_(output_buffer(input)) {}

  UpbArena warm_arena() {
    return {upb_Arena_Init(block_.get(), warm_arena_size(input_), &upb_alloc_global),
            upb_Arena_Free};
  }

  upb_Message* read(upb_Arena* arena) const {
    upb_Message* const message = upb_Message_New(table_, arena);
    constexpr int options = kUpb_DecodeOption_AliasString | kUpb_DecodeOption_CheckRequired;
    const auto status = upb_Decode(input_.bytes.data(),
                                   input_.bytes.size(),
                                   message,
                                   table_,
                                   nullptr,
                                   options,
                                   arena);
    require(status == kUpb_DecodeStatus_Ok, "upb decodes");
    return message;
  }

  // upb writes into its arena, so the bytes are copied to the caller's buffer.
  std::string_view write(const upb_Message* message, upb_Arena* arena) {
    char* bytes = nullptr;
    std::size_t size = 0;
    const auto status =
        upb_Encode(message, table_, kUpb_EncodeOption_CheckRequired, arena, &bytes, &size);
    require(status == kUpb_EncodeStatus_Ok && size <= output_.size(), "upb encodes");
    std::memcpy(output_.data(), bytes, size);
    return {output_.data(), size};
  }

 private:
  const Input& input_;
  const upb_MiniTable* table_;
  std::unique_ptr<char[]> block_;
  std::string output_;
};

}  // namespace

void add_upb(const Input& input, Contenders& contenders) {
  const auto codec = std::make_shared<UpbCodec>(input);
  const std::shared_ptr<upb_Arena> source_arena(upb_Arena_New(), upb_Arena_Free);
  const upb_Message* const source = codec->read(source_arena.get());

  const auto read = [codec] { codec->read(codec->warm_arena().get()); };
  const auto read_result = [codec] {
    const UpbArena arena = codec->warm_arena();
    return std::string(codec->write(codec->read(arena.get()), arena.get()));
  };
  const auto write = [codec, source, source_arena] {
    return codec->write(source, codec->warm_arena().get());
  };
  contenders.push_back({"upb", "arena", Job::decode, read, read_result});
  contenders.push_back(
      {"upb", "arena", Job::encode, write, [write] { return std::string(write()); }});
}

}  // namespace profwire::bench
