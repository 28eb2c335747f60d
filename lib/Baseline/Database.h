// The little of SQLite that the store needs.

#ifndef CLANG_IMPACT_LIB_BASELINE_DATABASE_H
#define CLANG_IMPACT_LIB_BASELINE_DATABASE_H

#include "clang-impact/Support/LLVM.h"
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace impact {

/// After its first failure a connection does nothing, and close() reports it.
class Database {
public:
  struct Blob {
    StringRef Bytes;
  };
  using Value = std::variant<int64_t, StringRef, Blob>;

  class Row {
  public:
    explicit Row(sqlite3_stmt *Statement) : Statement(Statement) {}
    int64_t integer(int Column) const;
    /// Of a text or a blob. Valid until the next row.
    StringRef bytes(int Column) const;

  private:
    sqlite3_stmt *Statement;
  };

  Database(StringRef Path, bool Writable);
  Database(const Database &) = delete;
  ~Database();

  /// Runs statements that have no parameters and no results.
  void execute(const char *Statements);
  void insert(const char *Statement, ArrayRef<Value> Values);
  void select(const char *Query, function_ref<Error(const Row &)> Each);

  Error close();

private:
  bool check(int Code);
  void run(const char *Text, ArrayRef<Value> Values,
           function_ref<Error(const Row &)> Each);

  sqlite3 *Connection = nullptr;
  std::string Failure;
};

} // namespace impact

#endif
