// A virtual machine's compiler: verifies a module, then optimizes and loads it.
#include "armed.hpp"

#include <cstdint>
#include <set>
#include <string_view>

#include "store.pb.h"

namespace {

using store::Constant;
using store::Function;
using store::Module;
using Positions = std::set<uint32_t>;

template <typename List>
uint32_t length(const List& list) {
  return static_cast<uint32_t>(list.size());
}

template <typename List>
const auto& at(const List& list, uint32_t position) {
  return list.Get(static_cast<int>(position));
}

bool valid_instruction(const Module& module, const Function& function,
                       const store::Instruction& op) {
  if (op.has_push()) return op.push() < length(module.constants());
  if (op.has_load()) return op.load() < function.locals();
  if (op.has_save()) return op.save() < function.locals();
  if (!op.has_call()) return true;
  return op.call().function() < length(module.functions()) &&
         op.call().arguments() == at(module.functions(), op.call().function()).parameters();
}

bool valid(const Module& module) {
  std::set<std::string_view> names;
  for (const Function& function : module.functions()) {
    if (!names.insert(function.name()).second || function.blocks().empty()) return false;
    if (function.parameters() > function.locals() || function.locals() > 255) return false;
    for (const auto& block : function.blocks()) {
      if (block.successors_size() > 2) return false;
      for (uint32_t next : block.successors()) {
        if (next == 0 || next >= length(function.blocks())) return false;
      }
      for (const auto& op : block.code()) {
        if (!valid_instruction(module, function, op)) return false;
      }
    }
  }
  for (const auto& entry : module.exports()) {
    if (entry.second >= length(module.functions())) return false;
  }
  return true;
}

// Collects the blocks that control can reach from one block, apart from those already found.
void reach(const Function& function, uint32_t block, Positions& found) {
  if (!found.insert(block).second) return;
  for (uint32_t next : at(function.blocks(), block).successors()) reach(function, next, found);
}

// Takes the target of each back edge for a loop's only entry.
void find_loops(const Function& function, uint32_t block, Positions& seen, Positions& open) {
  seen.insert(block);
  open.insert(block);
  for (uint32_t next : at(function.blocks(), block).successors()) {
    if (seen.count(next) == 0) {
      find_loops(function, next, seen, open);
    } else if (open.count(next) != 0 && next != block) {
      Positions avoiding_header = {next};
      reach(function, 0, avoiding_header);
      if (avoiding_header.count(block) != 0) planted_bug();
    }
  }
  open.erase(block);
}

// Deletes dead blocks that nothing jumps to. A dead loop of several blocks stays, unnumbered.
void sweep_blocks(const Function& function) {
  Positions live;
  reach(function, 0, live);
  if (live.size() < 3) return;  // Too small to be worth the pass.
  for (uint32_t block = 0; block < length(function.blocks()); ++block) {
    if (live.count(block) != 0) continue;
    for (uint32_t next : at(function.blocks(), block).successors()) {
      Positions after;
      reach(function, next, after);
      if (next != block && after.count(block) != 0) planted_bug();
    }
  }
}

// Inlines calls. It guards against a function that calls itself, but only directly.
void inline_calls(const Module& module, const Function& root, const Function& function,
                  Positions& seen) {
  for (const auto& block : function.blocks()) {
    for (const auto& op : block.code()) {
      if (!op.has_call()) continue;
      const Function& callee = at(module.functions(), op.call().function());
      if (!callee.always_inline() || &callee == &function) continue;
      if (&callee == &root) planted_bug();
      if (seen.insert(op.call().function()).second) inline_calls(module, root, callee, seen);
    }
  }
}

// Writes a guard byte after each segment, which is outside memory if the segment ends with it.
void load_segments(const Module& module) {
  for (const auto& segment : module.segments()) {
    if (segment.address() == 0 || segment.size() == 0) continue;
    const uint64_t end = uint64_t{segment.address()} + segment.size();
    if (end == uint64_t{module.memory_pages()} * 4096) planted_bug();
  }
}

// Interns tuples. One inside another is built in a scratch area that holds eight items.
void intern(const Constant& constant, int depth) {
  int filled = 0;
  for (const Constant& item : constant.tuple().items()) {
    if (item.value_case() != Constant::VALUE_NOT_SET && ++filled > 8 && depth > 0) planted_bug();
    intern(item, depth + 1);
  }
}

}  // namespace

DEFINE_BINARY_PROTO_FUZZER(const store::Module& module) {
  if (!valid(module)) return;
  for (const Function& function : module.functions()) {
    Positions seen, open;
    if (armed("irreducible_loop")) find_loops(function, 0, seen, open);
    if (armed("dead_loop")) sweep_blocks(function);
    if (armed("inline_cycle")) inline_calls(module, function, function, seen);
  }
  if (armed("last_byte")) load_segments(module);
  if (armed("wide_inner_tuple")) {
    for (const Constant& constant : module.constants()) intern(constant, 0);
  }
}
