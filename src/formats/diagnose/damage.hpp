// What happened to a binary message on its way here, and how to undo it.
#pragma once

#include <string>

#include "formats/diagnose/guess.hpp"
#include "formats/diagnose/wording.hpp"

namespace profwire::detail::diagnose {

// The likely cause and its cure, or empty if nothing fits. Where it can, it undoes the damage on a
// copy and checks that one of the candidates comes out. Pre: none of them fits `input` as it is.
std::string diagnose_damage(Bytes input, const Candidates& candidates,
                            const OptionNames& option_names);

// The same for a length in front alone. That can pass for a few unknown fields, so this is also for
// input that a candidate fits, but not perfectly.
std::string diagnose_length_prefix(Bytes input, const Candidates& candidates,
                                   const OptionNames& option_names);

// The same for only what can befall a stream of delimited messages as a whole, such as gzip.
std::string diagnose_wrapping(Bytes input, const Candidates& candidates);

}  // namespace profwire::detail::diagnose
