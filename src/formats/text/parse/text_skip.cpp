// Skips an unknown field in the text format, without recursion.
#include <string>

#include "formats/text/parse/text_tokens.hpp"

namespace profwire::detail::textual {
namespace {

class TextSkipper {
 public:
  TextSkipper(MessageBuilder& builder, std::size_t levels)
      : builder_(builder), in_(builder.in), levels_(levels) {}

  bool run() {
    bool ok = after_name();
    while (ok && (next_ != ParseState::field || !closers_.empty())) {
      ok = next_ == ParseState::field ? field()
                                      : (next_ == ParseState::value ? value() : after_value());
    }
    return ok;
  }

 private:
  bool field() {
    std::string_view name;
    if (!take_text_symbol(in_, closers_.back())) {
      return read_text_name(in_, closers_.back(), name) && after_name();
    }
    closers_.pop_back();
    --levels_;
    next_ = ParseState::after_value;
    return true;
  }

  bool after_name() {
    const bool has_colon = take_text_symbol(in_, ':');
    next_ = ParseState::value;
    if (take_text_symbol(in_, '[')) {
      closers_ += ']';
      if (in_.peek() == ']') next_ = ParseState::after_value;
      return true;
    }
    return has_colon || in_.peek() == '{' || in_.peek() == '<' ||
           in_.fail_expected(R"(":" or "{")");
  }

  bool value() {
    const char* const start = in_.at;
    const char closer = take_text_opener(in_);
    next_ = closer != 0 ? ParseState::field : ParseState::after_value;
    if (closer == 0) return skip_text_scalar(in_);
    closers_ += closer;
    return builder_.check_depth(++levels_, start);
  }

  bool after_value() {
    if (closers_.empty() || closers_.back() != ']') {
      take_text_separator(in_);
      next_ = ParseState::field;
    } else if (take_text_symbol(in_, ',')) {
      next_ = ParseState::value;
    } else {
      if (!take_text_symbol(in_, ']')) return in_.fail_expected(R"("," or "]")");
      closers_.pop_back();
    }
    return true;
  }

  MessageBuilder& builder_;
  TextCursor& in_;
  std::size_t levels_;
  std::string closers_;  // of the blocks and lists that are open
  ParseState next_ = ParseState::value;
};

}  // namespace

bool skip_text_field(MessageBuilder& builder, std::size_t levels) {
  return TextSkipper(builder, levels).run();
}

}  // namespace profwire::detail::textual
