// The little of SQLite that the store needs.

#ifndef CLANG_IMPACT_LIB_BASELINE_DATABASE_H
#define CLANG_IMPACT_LIB_BASELINE_DATABASE_H

#include "clang-impact/Support/LLVM.h"
#include <string>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace impact {

/// A connection to an SQLite file. After its first failure to open or to write,
/// a connection does nothing, and select() and close() report that failure.
class Database {
public:
  struct Blob {
    StringRef Bytes;
  };
  using Value = std::variant<int64_t, Blob>;

  class Row {
  public:
    explicit Row(sqlite3_stmt *Statement) : Statement(Statement) {}
    int64_t integer(int Column) const;
    /// Returns the bytes of a text or a blob, which are valid until the next
    /// row.
    StringRef bytes(int Column) const;

  private:
    sqlite3_stmt *Statement;
  };

  Database(StringRef Path, bool Writable);
  Database(const Database &) = delete;
  ~Database();

  /// Runs statements that have no parameters and no results.
  void execute(const Twine &Statements);
  void insert(const Twine &Statement, ArrayRef<Value> Values);
  /// Runs \p Query and calls \p Each for every row of the result. Several
  /// threads may do so at once.
  Error select(const Twine &Query, ArrayRef<Value> Values,
               function_ref<Error(const Row &)> Each) const;
  /// Returns the number of bytes in the file that is open, whatever is at its
  /// path by now.
  int64_t fileSize() const;

  Error close();

private:
  void check(int Code);

  sqlite3 *Connection = nullptr;
  std::string Failure;
};

} // namespace impact

#endif
