// A fuzzing harness as a user writes one, with a main that drives it as libFuzzer would. It checks
// only what docs/fuzzing.md promises, and never which random message a seed gives.
// Never edit this file: later releases must pass it as it is.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <set>
#include <vector>

#include <profwire/document.hpp>
#include <profwire/fuzzing.hpp>
#include <profwire/schemas/tfprof_output.hpp>

namespace pw = profwire;
namespace fuzzing = profwire::fuzzing;

namespace batch {

enum class Priority : std::int32_t { low = 1, normal = 2, urgent = 7 };

constexpr auto describe(pw::Type<Priority>) {
  return pw::closed_enum("batch.Priority",
                         pw::enumerator(Priority::low, "LOW"),
                         pw::enumerator(Priority::normal, "NORMAL"),
                         pw::enumerator(Priority::urgent, "URGENT"));
}

struct Job {
  pw::Optional<pw::Str> name;
  pw::Optional<Priority, Priority::low> priority;
  pw::Map<pw::Str, std::int32_t> limits;

  static constexpr pw::Case<4, pw::Str> command{};
  static constexpr pw::Case<5, pw::Box<Job>> delegate{};
  pw::Oneof<command, delegate> action;
  pw::Optional<pw::Str> queue;
  pw::UnknownFields unknown_fields;
};

constexpr auto describe(pw::Type<Job>) {
  return pw::proto2("batch.Job",
                    pw::field<1, &Job::name, pw::as::required>("name"),
                    pw::field<2, &Job::priority>("priority"),
                    pw::field<3, &Job::limits>("limits"),
                    pw::field<4, &Job::action>("command"),
                    pw::field<5, &Job::action>("delegate"),
                    pw::field<6, &Job::queue>("queue"));
}

}  // namespace batch

namespace {

using batch::Job;
using batch::Priority;
using Node = pw::tfprof::GraphNodeProto;
using Input = std::vector<std::uint8_t>;

constexpr std::size_t max_size = 256;
constexpr int max_depth = 3;

int failures = 0;
int bodies_run = 0;
int byte_mutations = 0;

void check(bool holds, const char* promise) {
  if (!holds && ++failures <= 20) std::printf("FAILED: %s\n", promise);
}

void check_job(const Job& job, int depth = 0) {
  check(depth <= max_depth, "max_depth bounds the nesting");
  check(job.name.has_value(), "required fields are set");
  check(pw::is_valid_utf8((*job.name).view()), "strings are UTF-8");
  check(job.unknown_fields.bytes().empty(), "no unknown field or unlisted enum number is made up");
  if (job.action.holds(Job::delegate)) check_job(job.action.get(Job::delegate), depth + 1);
}

const char* queue_for(const Job& job) { return *job.priority == Priority::low ? "later" : "now"; }

void assign_queue(Job& job, pw::GrowingArena& arena) { job.queue = arena.copy(queue_for(job)); }

fuzzing::Options<Job> job_options() {
  fuzzing::Options<Job> options;
  options.fix_up = assign_queue;
  options.max_depth = max_depth;
  return options;
}

std::size_t flip_a_bit(std::uint8_t* data, std::size_t size, std::size_t /*max_size*/) {
  ++byte_mutations;
  if (size > 0) data[0] ^= 1U;
  return size;
}

template <typename Message>
Input mutated(Input input, std::size_t limit, unsigned seed, const fuzzing::Options<Message>& how) {
  const std::size_t size = input.size();
  input.resize(std::max(size, limit));
  input.resize(*fuzzing::mutate<Message>(input.data(), size, limit, seed, how));
  check(input.size() <= limit, "mutate keeps to max_size");
  return input;
}

}  // namespace

PROFWIRE_FUZZ_WITH_OPTIONS(Job, job, job_options()) {
  ++bodies_run;
  check_job(job);
  check((*job.queue).view() == queue_for(job), "the body sees a message that was fixed up");
}

namespace {

bool reaches_body(const Input& input) {
  const int before = bodies_run;
  const int result = LLVMFuzzerTestOneInput(input.data(), input.size());
  check(result == 0 || result == -1, "the entry point returns what libFuzzer allows");
  return bodies_run == before + 1;
}

void drive_the_harness() {
  std::vector<Input> corpus = {{0x0a, 0x01, 'a'}};  // name: "a"
  check(reaches_body(corpus[0]), "a plain encoded message is a seed");
  check(!reaches_body({0xff, 0xff}), "the body is not run for input that does not decode");

  std::set<Priority> priorities;
  int commands = 0, delegates = 0, limits = 0;
  for (unsigned seed = 0; seed < 3000; ++seed) {
    Input input = corpus[seed / 2];
    std::size_t size = input.size();
    input.resize(max_size);
    if (seed % 4 == 3) {
      const Input& first = corpus.back();
      const Input& second = corpus[seed / 3];
      size = LLVMFuzzerCustomCrossOver(first.data(),
                                       first.size(),
                                       second.data(),
                                       second.size(),
                                       input.data(),
                                       max_size,
                                       seed);
    } else {
      size = LLVMFuzzerCustomMutator(input.data(), size, max_size, seed);
    }
    check(size > 0 && size <= max_size, "the hooks give a message that fits");
    input.resize(size);
    check(reaches_body(input), "what the hooks give reaches the body");

    pw::Document<Job> job;
    check(job.decode(input).ok(), "a corpus file is a plain encoded message");
    check((*job->queue).view() == queue_for(*job), "the fix-up runs after each mutation");
    priorities.insert(*job->priority);
    commands += job->action.holds(Job::command);
    delegates += job->action.holds(Job::delegate);
    limits += !job->limits.empty();
    corpus.push_back(input);
  }
  check(priorities.size() == 3 && commands && delegates && limits, "every field is reached");
}

void mutate_and_cross_over() {
  const fuzzing::Options<Node> defaults;
  std::set<Input> distinct;
  Input input = {0xff, 0xff, 0xff};  // the input may be any bytes
  for (unsigned seed = 0; seed < 300; ++seed) {
    pw::Document<Node> node;
    const Input next = mutated(input, max_size, seed, defaults);
    check(next == mutated(input, max_size, seed, defaults), "mutate is repeatable");
    check(node.decode(next).ok(), "mutate gives a valid message");
    check(node.decode(mutated(next, 8, seed, defaults)).ok(), "a larger input is thinned out");

    const auto crossed = [&] {
      Input out(max_size);
      out.resize(*fuzzing::cross_over<Node>(next.data(),
                                            next.size(),
                                            input.data(),
                                            input.size(),
                                            out.data(),
                                            out.size(),
                                            seed));
      return out;
    };
    const Input child = crossed();
    check(child == crossed(), "cross_over is repeatable");
    input = child;
    check(input.size() <= max_size && node.decode(input).ok(), "cross_over gives a valid message");
    distinct.insert(input);
  }
  check(distinct.size() > 30, "the output varies");

  Input tight = {0x0a};  // the smallest Job takes two bytes
  check(fuzzing::mutate<Job>(tight.data(), 1, 1, 1).status().code() ==
                pw::StatusCode::buffer_too_small &&
            tight[0] == 0x0a,
        "mutate fails and writes nothing when no message fits");
}

void use_the_other_options() {
  fuzzing::Options<Job> options;
  check(options.max_depth == 100 && !options.add_unknown_fields && !options.raw_proto2_strings,
        "the defaults are the documented ones");
  options.add_unknown_fields = true;
  options.raw_proto2_strings = true;
  options.byte_mutator = flip_a_bit;

  bool unknown = false, raw = false;
  Input input;
  for (unsigned seed = 0; seed < 3000; ++seed) {
    input = mutated(input, 48, seed, options);
    pw::Document<Job> job;
    check(job.decode(input).ok(), "the output decodes under any options");
    unknown = unknown || !job->unknown_fields.bytes().empty();
    raw = raw || !pw::is_valid_utf8((*job->name).view());
  }
  check(unknown, "add_unknown_fields makes up fields");
  check(raw, "raw_proto2_strings makes strings that are not UTF-8");
  check(byte_mutations > 0, "byte_mutator is called");
}

void make_random_messages() {
  pw::Document<Job> job;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    pw::Document<Node> node;
    pw::Document<Node> other;
    Input bytes;
    check(fuzzing::random_message(node, max_size, seed).ok() && pw::encode_to(*node, bytes).ok() &&
              bytes.size() <= max_size,
          "a random message keeps to max_size");
    check(other.decode(bytes).ok() && *other == *node, "a random message survives a round trip");
    check(fuzzing::random_message(*other, other.arena(), max_size, seed).ok() && *other == *node,
          "random_message is repeatable, and replaces the message");

    check(fuzzing::random_message(*job, job.arena(), max_size, seed, job_options()).ok(),
          "random_message takes options");
    check_job(*job);
  }
  check(fuzzing::random_message(*job, job.arena(), 1, 1).code() == pw::StatusCode::buffer_too_small,
        "random_message says when no message fits");
}

}  // namespace

int main() {
  drive_the_harness();
  mutate_and_cross_over();
  use_the_other_options();
  make_random_messages();
  if (failures != 0) std::printf("%d checks failed\n", failures);
  return failures == 0 ? 0 : 1;
}
