#include "codec/results.hpp"

#include <algorithm>

namespace profwire::bench {

const Measurement* FileResult::find(Job job, const std::string& library,
                                    const std::string& mode) const {
  const Measurement* best = nullptr;
  for (const Measurement& candidate : measurements) {
    if (candidate.job != job || candidate.library != library ||
        (!mode.empty() && candidate.mode != mode)) {
      continue;
    }
    if (best == nullptr || candidate.timing.seconds < best->timing.seconds) best = &candidate;
  }
  return best;
}

double FileResult::lead(Job job) const {
  double peer = find(job, "libprotobuf")->timing.seconds;
  if (const Measurement* upb = find(job, "upb")) peer = std::min(peer, upb->timing.seconds);
  return peer / find(job, "profwire")->timing.seconds;
}

std::string FileResult::rivals() const {
  const std::string libprotobuf = "libprotobuf " + libprotobuf_version();
  return find(Job::decode, "upb") != nullptr ? "the faster of " + libprotobuf + " and upb"
                                             : libprotobuf;
}

}  // namespace profwire::bench
