// A file system checker: validates the metadata of an image, then prepares it for mounting.
#include "armed.hpp"

#include <cstdint>
#include <map>
#include <set>
#include <string_view>

#include "records.pb.h"

namespace {

using records::Inode;
using records::Permission;
using records::Volume;

struct Index {
  std::map<uint32_t, const Inode*> inodes;
  std::map<uint32_t, uint32_t> parents;  // Of directories only.
};

bool index_entries(const Inode& inode, Index& index) {
  std::set<std::string_view> names;
  for (const auto& entry : inode.directory().entries()) {
    if (entry.name().empty() || !names.insert(entry.name()).second) return false;
    const auto child = index.inodes.find(entry.inode());
    if (child == index.inodes.end() || child->second == &inode) return false;
    if (!child->second->has_directory()) continue;
    if (!index.parents.emplace(entry.inode(), inode.number()).second) return false;
  }
  return true;
}

// Fills the index, and returns whether the volume is valid.
bool load(const Volume& volume, Index& index) {
  if (volume.block_size() < 512 || volume.group_blocks() < 1024) return false;
  for (const records::Extent& extent : volume.extents()) {
    if (extent.blocks() == 0 || extent.blocks() > volume.group_blocks()) return false;
  }
  std::set<std::string_view> quotas;
  for (const records::Quota& quota : volume.quotas()) {
    if (!quotas.insert(quota.name()).second) return false;
  }
  for (const Inode& inode : volume.inodes()) {
    if (!index.inodes.emplace(inode.number(), &inode).second) return false;
    if (inode.directory().has_quota() && quotas.count(inode.directory().quota()) == 0) return false;
    std::set<uint32_t> used;
    for (uint32_t extent : inode.file().extents()) {
      if (extent >= static_cast<uint32_t>(volume.extents_size())) return false;
      if (!used.insert(extent).second) return false;
    }
  }
  for (const Inode& inode : volume.inodes()) {
    if (!index_entries(inode, index)) return false;
  }
  return true;
}

// Trims the last extent of each long file, though a clone may have it in its middle.
void trim_tails(const Volume& volume) {
  std::set<uint32_t> tails;
  for (const Inode& inode : volume.inodes()) {
    const auto& extents = inode.file().extents();
    if (extents.size() > 1) tails.insert(extents[extents.size() - 1]);
  }
  for (const Inode& inode : volume.inodes()) {
    const auto& extents = inode.file().extents();
    for (int i = 1; i + 1 < extents.size(); ++i) {
      if (tails.count(extents[i]) != 0) planted_bug();
    }
  }
}

// Spells the path of each directory by climbing until there is no parent.
void build_paths(const Index& index) {
  for (const auto& link : index.parents) {
    size_t depth = 0;
    for (auto at = index.parents.find(link.second); at != index.parents.end();
         at = index.parents.find(at->second)) {
      if (++depth > index.parents.size()) planted_bug();
    }
  }
}

// Charges each file to its directory's quota, and has room for one quota to a file.
void charge_quotas(const Volume& volume, const Index& index) {
  std::map<uint32_t, std::string_view> charged;
  for (const Inode& inode : volume.inodes()) {
    if (!inode.directory().has_quota()) continue;
    const std::string_view quota = inode.directory().quota();
    for (const auto& entry : inode.directory().entries()) {
      if (index.inodes.at(entry.inode())->file().extents().empty()) continue;
      if (charged.emplace(entry.inode(), quota).first->second != quota) planted_bug();
    }
  }
}

// Marks extents in the bitmaps. One that crosses no boundary but ends on one gets an empty mask.
void mark_blocks(const Volume& volume) {
  for (const records::Extent& extent : volume.extents()) {
    const uint64_t offset = extent.start() % volume.group_blocks();
    if (offset == 0 || extent.blocks() < 8) continue;  // These are marked bit by bit.
    if (offset + extent.blocks() == volume.group_blocks()) planted_bug();
  }
}

// Simplifies absolute link targets, and lets ".." remove a component when none is left.
void simplify_links(const Volume& volume) {
  for (const Inode& inode : volume.inodes()) {
    std::string_view rest = inode.symlink();
    if (rest.empty() || rest.front() != '/') continue;
    int depth = 0;
    for (size_t slash = 0; slash != std::string_view::npos;) {
      rest.remove_prefix(slash + 1);
      slash = rest.find('/');
      const std::string_view part = rest.substr(0, slash);
      if (part == "..") {
        if (--depth < 0) planted_bug();
      } else if (!part.empty() && part != ".") {
        ++depth;
      }
    }
  }
}

// Folds a directory's permissions into mode bits, with two slots for three kinds of denial.
void fold_permissions(const Volume& volume) {
  for (const Inode& inode : volume.inodes()) {
    if (!inode.has_directory()) continue;
    bool user = false, group = false, everyone = false;
    for (const Permission& permission : inode.permissions()) {
      if (!permission.has_deny()) continue;
      if (permission.has_user()) user = true;
      if (permission.has_group()) group = true;
      if (permission.has_everyone()) everyone = true;
    }
    if (user && group && everyone) planted_bug();
  }
}

}  // namespace

DEFINE_BINARY_PROTO_FUZZER(const records::Volume& volume) {
  Index index;
  if (!load(volume, index)) return;
  if (armed("shared_tail")) trim_tails(volume);
  if (armed("directory_loop")) build_paths(index);
  if (armed("two_quotas")) charge_quotas(volume, index);
  if (armed("group_edge")) mark_blocks(volume);
  if (armed("above_root")) simplify_links(volume);
  if (armed("three_denials")) fold_permissions(volume);
}
