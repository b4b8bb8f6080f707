// nanopb runs on Caffe2's and TFLite's profiles: it cannot take a recursive schema.
#include <memory>

#include <pb_decode.h>
#include <pb_encode.h>

#include "codec/contender.hpp"
#include "prof_dag.nanopb.h"
#include "support/require.hpp"
#include "tflite_profiling.nanopb.h"

namespace profwire::bench {
namespace {

template <class Message>
class NanopbMessage {
 public:
  NanopbMessage(const Input& input, const pb_msgdesc_t* fields) : fields_(fields) {
    pb_istream_t stream =
        pb_istream_from_buffer(reinterpret_cast<const pb_byte_t*>(input.bytes.data()),
                               input.bytes.size());
    require(pb_decode(&stream, fields, &message_), "nanopb decodes");
  }
  NanopbMessage(const NanopbMessage&) = delete;
  NanopbMessage& operator=(const NanopbMessage&) = delete;
  ~NanopbMessage() { pb_release(fields_, &message_); }

  std::string_view write(std::string& output) const {
    pb_ostream_t stream =
        pb_ostream_from_buffer(reinterpret_cast<pb_byte_t*>(output.data()), output.size());
    require(pb_encode(&stream, fields_, &message_), "nanopb encodes");
    return {output.data(), stream.bytes_written};
  }

 private:
  const pb_msgdesc_t* fields_;
  Message message_{};
};

template <class Message>
void add_nanopb_for(const Input& input, const pb_msgdesc_t* fields, Contenders& contenders) {
  using Decoded = NanopbMessage<Message>;
  const auto source = std::make_shared<Decoded>(input, fields);
  const auto output = std::make_shared<std::string>(output_buffer(input));
  const auto read = [&input, fields] { const Decoded message(input, fields); };
  const auto read_result = [&input, fields, output] {
    return std::string(Decoded(input, fields).write(*output));
  };
  const auto write = [source, output] { return source->write(*output); };
  contenders.push_back({"nanopb", "", Job::decode, read, read_result});
  contenders.push_back(
      {"nanopb", "", Job::encode, write, [write] { return std::string(write()); }});
}

}  // namespace

void add_nanopb(const Input& input, Contenders& contenders) {
  // Its lists count in 16 bits, which larger profiles would overflow.
  if (input.bytes.size() > 1000000) return;
  if (input.type == "caffe2.ProfDAGProtos") {
    add_nanopb_for<caffe2_ProfDAGProtos>(input, caffe2_ProfDAGProtos_fields, contenders);
  } else if (input.type == "tflite.profiling.BenchmarkProfilingData") {
    add_nanopb_for<tflite_profiling_BenchmarkProfilingData>(
        input,
        tflite_profiling_BenchmarkProfilingData_fields,
        contenders);
  }
}

}  // namespace profwire::bench
