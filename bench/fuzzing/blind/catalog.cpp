// A database's start-up: validates the catalog, then prepares its tables, views and backups.
#include "armed.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "store.pb.h"

namespace {

using store::BackupStep;
using store::Catalog;
using store::ForeignKey;
using store::Table;
using store::View;
using Relations = std::map<std::string_view, const View*>;  // Null for a table.

bool valid_table(const Table& table, const std::set<uint64_t>& ids) {
  const auto width = static_cast<uint32_t>(table.columns_size());
  for (const ForeignKey& key : table.foreign_keys()) {
    if (key.column() >= width || ids.count(key.table()) == 0) return false;
  }
  for (const auto& index : table.indexes()) {
    std::set<uint32_t> used;
    for (uint32_t column : index.columns()) {
      if (column >= width || !used.insert(column).second) return false;
    }
  }
  return true;
}

// Fills the relations. Names and ids must be unique, and every reference must resolve.
bool valid(const Catalog& catalog, Relations& relations) {
  std::set<uint64_t> ids;
  for (const Table& table : catalog.tables()) {
    if (!ids.insert(table.id()).second || !relations.emplace(table.name(), nullptr).second)
      return false;
  }
  for (const Table& table : catalog.tables()) {
    if (!valid_table(table, ids)) return false;
  }
  for (const View& view : catalog.views()) {
    if (!relations.emplace(view.name(), &view).second) return false;
  }
  for (const View& view : catalog.views()) {
    for (const std::string& source : view.sources()) {
      if (source == view.name() || relations.count(source) == 0) return false;
    }
  }
  for (uint64_t id : catalog.restore_order()) {
    if (ids.erase(id) == 0) return false;
  }
  return ids.empty();
}

// Plans a cascading delete, and locks a table twice if it is reached from two different tables.
void cascade(const Catalog& catalog, uint64_t id, std::map<uint64_t, uint64_t>& reached_from) {
  for (const Table& table : catalog.tables()) {
    for (const ForeignKey& key : table.foreign_keys()) {
      if (key.table() != id || table.id() == id || key.on_delete() != ForeignKey::CASCADE) continue;
      const auto [entry, fresh] = reached_from.emplace(table.id(), id);
      if (entry->second != id) planted_bug();
      if (fresh) cascade(catalog, table.id(), reached_from);
    }
  }
}

// Restores the tables, and attaches each cascade to a parent that it takes to be there already.
void restore(const Catalog& catalog) {
  std::set<uint64_t> restored;
  for (uint64_t id : catalog.restore_order()) {
    restored.insert(id);
    for (const Table& table : catalog.tables()) {
      if (table.id() != id) continue;
      for (const ForeignKey& key : table.foreign_keys()) {
        if (key.on_delete() == ForeignKey::CASCADE && restored.count(key.table()) == 0)
          planted_bug();
      }
    }
  }
}

// Lets indexes on the same columns share a tree, even if the order of their columns differs.
void share_indexes(const Table& table) {
  for (const auto& first : table.indexes()) {
    for (const auto& second : table.indexes()) {
      const auto& a = first.columns();
      const auto& b = second.columns();
      if (!std::is_permutation(a.begin(), a.end(), b.begin(), b.end())) continue;
      if (!std::equal(a.begin(), a.end(), b.begin())) planted_bug();
    }
  }
}

// Refreshes a materialized view under its lock, which it takes again if a source reads the view.
void refresh(const Relations& relations, const View& root, const View& view,
             std::set<const View*>& seen) {
  for (const std::string& name : view.sources()) {
    const View* source = relations.at(name);
    if (source == &root) planted_bug();
    if (source != nullptr && seen.insert(source).second) refresh(relations, root, *source, seen);
  }
}

// Keeps a wide decimal in two words, and shifts by the number of digits before the point.
void lay_out(const store::Column& column) {
  if (column.type() != store::Column::DECIMAL) return;
  if (column.precision() <= 18 || column.precision() > 38) return;
  if (column.scale() == column.precision()) planted_bug();
}

// Compiles a LIKE pattern, and reads past the end if it closes with the escape character.
void compile_filter(const std::string& filter) {
  const size_t like = filter.find("LIKE '");
  if (like == std::string::npos) return;
  const size_t close = filter.find('\'', like + 6);
  if (close != std::string::npos && filter[close - 1] == '\\') planted_bug();
}

// Runs a backup. Unlocking frees the compressed snapshot, which a later upload still reads.
void back_up(const Catalog& catalog) {
  enum { kIdle, kLocked, kCopied, kCompressed, kFreed } state = kIdle;
  for (const BackupStep& step : catalog.backup()) {
    if (step.has_lock()) state = kLocked;
    if (step.has_snapshot() && state == kLocked) state = kCopied;
    if (step.has_compress() && state == kCopied) state = kCompressed;
    if (step.has_unlock()) state = state == kCompressed ? kFreed : kIdle;
    if (step.has_upload() && state == kFreed) planted_bug();
  }
}

}  // namespace

DEFINE_BINARY_PROTO_FUZZER(const store::Catalog& catalog) {
  Relations relations;
  if (!valid(catalog, relations)) return;
  for (const Table& table : catalog.tables()) {
    std::map<uint64_t, uint64_t> reached_from;
    if (armed("cascade_diamond")) cascade(catalog, table.id(), reached_from);
    if (armed("permuted_index")) share_indexes(table);
    if (armed("all_fraction"))
      std::for_each(table.columns().begin(), table.columns().end(), lay_out);
  }
  for (const View& view : catalog.views()) {
    std::set<const View*> seen;
    if (armed("view_reads_itself") && view.materialized()) refresh(relations, view, view, seen);
    if (armed("trailing_escape")) compile_filter(view.filter());
  }
  if (armed("child_first")) restore(catalog);
  if (armed("late_upload")) back_up(catalog);
}
