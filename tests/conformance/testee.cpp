// The program that the protobuf project's conformance_test_runner drives, on the public API alone.
// Requests and responses come over standard input and output, each after a 4-byte length.
#include <cstdint>
#include <cstdio>
#include <string>

#include <profwire/document.hpp>

#include "test_messages.hpp"

namespace conformance {
namespace {

// The fields of the runner's protocol that binary tests use.
struct Request {
  Optional<Str> protobuf_payload;
  std::int32_t output_format = 0;
  Str message_type;
  UnknownFields unknown_fields;
};

constexpr std::int32_t binary_format = 1;

constexpr auto describe(Type<Request>) {
  return proto3("conformance.ConformanceRequest",
                field<1, &Request::protobuf_payload, as::bytes>("protobuf_payload"),
                field<3, &Request::output_format>("requested_output_format"),
                field<4, &Request::message_type>("message_type"));
}

struct Response {
  static constexpr Case<1, Str> parse_error{};
  static constexpr Case<3, Str> protobuf_payload{};
  static constexpr Case<5, Str> skipped{};
  static constexpr Case<6, Str> serialize_error{};
  Oneof<parse_error, protobuf_payload, skipped, serialize_error> result;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Response>) {
  return proto3("conformance.ConformanceResponse",
                field<1, &Response::result>("parse_error"),
                field<3, &Response::result, as::bytes>("protobuf_payload"),
                field<5, &Response::result>("skipped"),
                field<6, &Response::result>("serialize_error"));
}

template <class Message>
Response rewrite(Str input, GrowingArena& arena) {
  Response response;
  Message message;
  std::string output;
  if (const Status read = decode(input, message, arena); !read.ok()) {
    response.result.set(Response::parse_error, borrow(read.message()));
  } else if (const Status written = encode_to(message, output); !written.ok()) {
    response.result.set(Response::serialize_error, borrow(written.message()));
  } else {
    response.result.set(Response::protobuf_payload, arena.copy(output));
  }
  return response;
}

Response respond(const Request& request, GrowingArena& arena) {
  if (request.protobuf_payload && request.output_format == binary_format) {
    if (request.message_type == "protobuf_test_messages.proto2.TestAllTypesProto2") {
      return rewrite<AllTypes<false>>(*request.protobuf_payload, arena);
    }
    if (request.message_type == "protobuf_test_messages.proto3.TestAllTypesProto3") {
      return rewrite<AllTypes<true>>(*request.protobuf_payload, arena);
    }
  }
  Response response;
  response.result.set(Response::skipped, "only binary to binary, in proto2 and proto3");
  return response;
}

bool read_exactly(std::string& bytes, std::size_t size) {
  bytes.resize(size);
  return std::fread(bytes.data(), 1, size, stdin) == size;
}

bool answer_one(const std::string& length) {
  std::size_t size = 0;
  for (std::size_t i = 4; i-- != 0;) size = size << 8U | static_cast<unsigned char>(length[i]);
  std::string bytes;
  Document<Request> request;
  if (!read_exactly(bytes, size) || !request.decode(bytes).ok()) return false;
  if (!encode_to(respond(*request, request.arena()), bytes).ok()) return false;
  for (std::size_t i = 0; i < 4; ++i) {
    std::putchar(static_cast<int>(bytes.size() >> (8 * i) & 0xFFU));
  }
  return std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() &&
         std::fflush(stdout) == 0;
}

}  // namespace
}  // namespace conformance

int main() {
  for (std::string length; conformance::read_exactly(length, 4);) {
    if (conformance::answer_one(length)) continue;
    std::fputs("testee: a request could not be read or answered\n", stderr);
    return 1;
  }
  return 0;
}
