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
  check(
      sqlite3_open_v2(Path.str().c_str(), &Connection,
                      SQLITE_OPEN_FULLMUTEX | (Writable ? SQLITE_OPEN_READWRITE
                                                        : SQLITE_OPEN_READONLY),
                      nullptr));
  // A baseline may come from a cache, so its schema is only data.
  sqlite3_db_config(Connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
  execute("PRAGMA trusted_schema = OFF");
}

Database::~Database() { sqlite3_close(Connection); }

void Database::check(int Code) {
  if (Code != SQLITE_OK && Failure.empty())
    Failure = sqlite3_errstr(Code);
}

void Database::execute(const Twine &Statements) {
  if (Failure.empty())
    check(sqlite3_exec(Connection, Statements.str().c_str(), nullptr, nullptr,
                       nullptr));
}

static int bindValue(sqlite3_stmt *Statement, int Index,
                     const Database::Value &Value) {
  if (const auto *Integer = std::get_if<int64_t>(&Value))
    return sqlite3_bind_int64(Statement, Index, *Integer);
  StringRef Data = std::get<Database::Blob>(Value).Bytes;
  return sqlite3_bind_blob64(Statement, Index, Data.data(), Data.size(),
                             SQLITE_STATIC);
}

Error Database::select(const Twine &Query, ArrayRef<Value> Values,
                       function_ref<Error(const Row &)> Each) const {
  if (!Failure.empty())
    return makeError(Failure);
  sqlite3_stmt *Statement = nullptr;
  int Code = sqlite3_prepare_v2(Connection, Query.str().c_str(), -1, &Statement,
                                nullptr);
  std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> Owner(
      Statement, sqlite3_finalize);
  for (auto [I, Bound] : llvm::enumerate(Values))
    if (Code == SQLITE_OK)
      Code = bindValue(Statement, I + 1, Bound);
  if (Code == SQLITE_OK)
    while ((Code = sqlite3_step(Statement)) == SQLITE_ROW)
      if (Error Fault = Each(Row(Statement)))
        return Fault;
  return Code == SQLITE_DONE ? Error::success()
                             : makeError(sqlite3_errstr(Code));
}

void Database::insert(const Twine &Statement, ArrayRef<Value> Values) {
  Failure = toString(select(Statement, Values, nullptr));
}

int64_t Database::fileSize() const {
  sqlite3_file *File = nullptr;
  sqlite3_int64 Size = 0;
  sqlite3_file_control(Connection, "main", SQLITE_FCNTL_FILE_POINTER,
                       static_cast<void *>(&File));
  if (File && File->pMethods)
    File->pMethods->xFileSize(File, &Size);
  return Size;
}

Error Database::close() {
  check(sqlite3_close(std::exchange(Connection, nullptr)));
  return Failure.empty() ? Error::success() : makeError(Failure);
}

} // namespace impact
