// The tables of a baseline that is being written.

#ifndef CLANG_IMPACT_LIB_BASELINE_DRAFT_H
#define CLANG_IMPACT_LIB_BASELINE_DRAFT_H

#include "Schema.h"
#include "Table.h"
#include "clang-impact/Index/Archive.h"

namespace impact {

struct Draft {
  explicit Draft(Database &File) : File(File) {}
  Draft(const Draft &) = delete;

  TableWriter &table(const std::string &Name) {
    return ByName.try_emplace(Name, File, Name).first->second;
  }

  /// Gives the position of \p Blocks in their table, which has equal sets once.
  uint32_t addCoverage(const BlockBits &Blocks) {
    std::string Bytes = encode(Blocks);
    auto [Known, New] =
        CoverageByContent.try_emplace(digestOf(Bytes), Out.Coverage.size());
    if (New)
      Out.Coverage.addEncoded(std::move(Bytes));
    return Known->second;
  }

  Database &File;
  std::map<std::string, TableWriter> ByName;
  Tables<TableWriter &> Out{
      [this](StringRef Name) -> TableWriter & { return table(Name.str()); }};
  UnitEncoder Facts{[this](uint32_t Table, std::string Bytes) {
    table(nameOfFactTable(Table)).addEncoded(std::move(Bytes));
  }};
  std::unordered_map<Digest, uint32_t> CoverageByContent;
};

} // namespace impact

#endif
