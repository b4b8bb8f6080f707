// The mode is "heap", or "arena" for one with blocks of up to 1 MiB. The file is parsed as it is
// read, which is quicker than to read it whole first.
#include <fcntl.h>

#include <memory>

#include <google/protobuf/arena.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl.h>
#include <google/protobuf/message.h>
#include <profwire/hosted/detail/output_file.hpp>

#include "load/subject.hpp"
#include "support/require.hpp"

namespace profwire::bench {

namespace pb = google::protobuf;

Subject subject_for(const std::string& type, const std::string& mode) {
  constexpr int buffer_size = 65536;
  const pb::Descriptor* const descriptor =
      pb::DescriptorPool::generated_pool()->FindMessageTypeByName(type);
  require(descriptor != nullptr, "libprotobuf knows the type");
  pb::ArenaOptions options;
  options.max_block_size = std::size_t{1} << 20U;
  const auto arena = std::make_shared<pb::Arena>(options);
  pb::Arena* const owner = mode == "arena" ? arena.get() : nullptr;
  const std::shared_ptr<pb::Message> message(
      pb::MessageFactory::generated_factory()->GetPrototype(descriptor)->New(owner),
      [arena, owner](pb::Message* made) {
        if (owner == nullptr) delete made;
      });

  const auto load = [message](const char* path) {
    pb::io::FileInputStream file(open(path, O_RDONLY), buffer_size);
    file.SetCloseOnDelete(true);
    pb::io::CodedInputStream coded(&file);
    coded.SetRecursionLimit(deepest);
    require(message->ParseFromCodedStream(&coded) && file.GetErrno() == 0, "libprotobuf loads");
  };
  const auto save = [message](const char* path) {
    detail::OutputFile file;
    require(file.open(path).ok(), "a file can be made");
    pb::io::FileOutputStream stream(fileno(file.stream()), buffer_size);
    require(message->SerializeToZeroCopyStream(&stream) && stream.Flush() && file.commit().ok(),
            "libprotobuf saves");
  };
  return {load, save};
}

}  // namespace profwire::bench
