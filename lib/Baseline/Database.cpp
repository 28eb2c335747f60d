#include "Database.h"
#include "llvm/ADT/STLExtras.h"
#include <sqlite3.h>

namespace impact {

int64_t Database::Row::integer(int Column) const {
  return sqlite3_column_int64(Statement, Column);
}

StringRef Database::Row::bytes(int Column) const {
  const void *Data = sqlite3_column_blob(Statement, Column);
  return StringRef(static_cast<const char *>(Data),
                   sqlite3_column_bytes(Statement, Column));
}

Database::Database(StringRef Path, bool Writable) {
  check(sqlite3_open_v2(Path.str().c_str(), &Connection,
                        Writable ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY,
                        nullptr));
  // A baseline may come from a cache, so its schema is only data.
  sqlite3_db_config(Connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
  execute("PRAGMA trusted_schema = OFF");
}

Database::~Database() { sqlite3_close(Connection); }

bool Database::check(int Code) {
  if (Code != SQLITE_OK && Code != SQLITE_ROW && Code != SQLITE_DONE &&
      Failure.empty())
    Failure = sqlite3_errmsg(Connection);
  return Failure.empty();
}

void Database::execute(const char *Statements) {
  if (Failure.empty())
    check(sqlite3_exec(Connection, Statements, nullptr, nullptr, nullptr));
}

static int bindValue(sqlite3_stmt *Statement, int Index,
                     const Database::Value &Value) {
  if (const auto *Integer = std::get_if<int64_t>(&Value))
    return sqlite3_bind_int64(Statement, Index, *Integer);
  if (const auto *Text = std::get_if<StringRef>(&Value))
    return sqlite3_bind_text64(Statement, Index,
                               Text->empty() ? "" : Text->data(), Text->size(),
                               SQLITE_STATIC, SQLITE_UTF8);
  StringRef Data = std::get<Database::Blob>(Value).Bytes;
  return sqlite3_bind_blob64(Statement, Index, Data.data(), Data.size(),
                             SQLITE_STATIC);
}

void Database::run(const char *Text, ArrayRef<Value> Values,
                   function_ref<Error(const Row &)> Each) {
  sqlite3_stmt *Statement = nullptr;
  if (!Failure.empty() ||
      !check(sqlite3_prepare_v2(Connection, Text, -1, &Statement, nullptr)))
    return;
  for (auto [I, Bound] : llvm::enumerate(Values))
    check(bindValue(Statement, I + 1, Bound));
  while (Failure.empty()) {
    int Code = sqlite3_step(Statement);
    if (!check(Code) || Code != SQLITE_ROW)
      break;
    Failure = toString(Each(Row(Statement)));
  }
  sqlite3_finalize(Statement);
}

void Database::insert(const char *Statement, ArrayRef<Value> Values) {
  run(Statement, Values, nullptr);
}

void Database::select(const char *Query,
                      function_ref<Error(const Row &)> Each) {
  run(Query, {}, Each);
}

Error Database::close() {
  check(sqlite3_close(std::exchange(Connection, nullptr)));
  return Failure.empty() ? Error::success() : makeError(Failure);
}

} // namespace impact
