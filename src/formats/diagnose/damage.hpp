// Guesses what happened to a binary message that does not decode, such as compression, conversion
// to text or padding, and says how to undo it. Each function returns a sentence for the user, or an
// empty string if it recognises nothing.
#pragma once

#include <string>

#include "formats/diagnose/guess.hpp"
#include "formats/diagnose/wording.hpp"

namespace profwire::detail::diagnose {

// Tests for every known kind of damage. Where it can, it repairs a copy and checks that the result
// is one of the candidate types. Pre: no candidate fits `input` as it is.
std::string diagnose_damage(Bytes input, const Candidates& candidates,
                            const OptionNames& option_names);

// Tests only for a length in front of the message. Such a prefix can parse as a few unknown fields,
// so this is also worth calling when a candidate fits, but not perfectly.
std::string diagnose_length_prefix(Bytes input, const Candidates& candidates,
                                   const OptionNames& option_names);

// Tests only for what can happen to a whole stream of delimited messages, such as gzip or base64.
std::string diagnose_wrapping(Bytes input, const Candidates& candidates);

}  // namespace profwire::detail::diagnose
