// What a tag says by itself. Every name here is one that TFLite Micro or its programs print.
#pragma once

#include <string_view>
#include <unordered_map>

#include "tool/profile/names.hpp"
#include "tool/read/micro/events.hpp"
#include "tool/read/model/model.hpp"

namespace profwire::tool::micro {

// Keeps one copy of each tag, and knows which are ops of TFLite Micro or of the models.
class Tags {
 public:
  explicit Tags(const Models& models);

  bool is_op(std::string_view tag) const;
  // Returns the tag at the end of `text`, after a prefix that no header has shown. It is empty if
  // there is none, or if it has lost a part that is not UTF-8.
  std::string_view after_prefix(std::string_view text) const;
  void name(Event& event, std::string_view tag);

 private:
  std::unordered_map<std::string_view, bool> is_op_;
  TextStore texts_;
};

inline bool calls_a_subgraph(std::string_view tag) {
  return tag == "WHILE" || tag == "IF" || tag == "CALL_ONCE";
}

// True for `Invoke`, `invoke()` and `interpreter.Invoke`, but not for `pre_invoke`.
bool names_invoke(std::string_view tag);
bool names_set_up(std::string_view tag);
bool names_decompression(std::string_view tag);

}  // namespace profwire::tool::micro
