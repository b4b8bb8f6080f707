// A doubt is something uncertain about a profile's figures. Doubts travel with the profile from the
// file to the report. Every command prints them as warnings, and a gate (a flag such as --budget
// that sets the exit status) does not pass a profile with broken figures.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace profwire::tool {

struct Doubt {
  enum class Kind : std::uint8_t {
    guessed,        // the file leaves something open, and the text says how it was settled
    counted_twice,  // the total is too high; a gate compares it only with another such total
    broken,         // figures were lost, damaged, cut off or unusable
  };
  Kind kind;
  std::string text;  // in lower case, with no file name and no final full stop
};

class Doubts {
 public:
  void add(Doubt::Kind kind, std::string text) { list_.push_back({kind, std::move(text)}); }
  void guessed(std::string text) { add(Doubt::Kind::guessed, std::move(text)); }
  void broken(std::string text) { add(Doubt::Kind::broken, std::move(text)); }
  void add(const Doubts& others) { list_.insert(list_.end(), others.begin(), others.end()); }

  // Adds only the last few of `texts`, since a long, noisy log can have thousands of faults of one
  // kind. If any are left out, it first adds a doubt with their number and `summary`, as in "12
  // lines are damaged, such as these 5".
  void add_last_few(Doubt::Kind kind, std::vector<std::string> texts, const char* summary) {
    constexpr std::size_t most = 5;
    const std::size_t omitted = texts.size() > most ? texts.size() - most : 0;
    if (omitted != 0) {
      add(kind,
          std::to_string(texts.size()) + " " + summary + ", such as these " + std::to_string(most));
    }
    for (std::size_t i = omitted; i < texts.size(); ++i) add(kind, std::move(texts[i]));
  }

  // Returns the last doubt of this kind, or null.
  const Doubt* find(Doubt::Kind kind) const {
    for (auto doubt = list_.rbegin(); doubt != list_.rend(); ++doubt) {
      if (doubt->kind == kind) return &*doubt;
    }
    return nullptr;
  }

  std::vector<Doubt>::const_iterator begin() const { return list_.begin(); }
  std::vector<Doubt>::const_iterator end() const { return list_.end(); }

 private:
  std::vector<Doubt> list_;
};

}  // namespace profwire::tool
