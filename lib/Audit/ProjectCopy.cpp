#include "clang-impact/Audit/ProjectCopy.h"
#include "clang-impact/Build/Tree.h"
#include <filesystem>

namespace fs = std::filesystem;

namespace impact {

static Digest digestTree(const Roots &Project, ArrayRef<std::string> Paths) {
  Hasher Sum;
  for (const std::string &Path : Paths) {
    std::string File = joinPath(Project.source(), Path);
    std::error_code NoLink;
    Sum.add(Path).add(digestFile(File).value_or(0));
    Sum.add(fs::read_symlink(File, NoLink).string());
  }
  return Sum.digest();
}

/// Copies \p Paths of the project to \p Copy. A link into the project becomes
/// one into the copy. Any other leads where it did.
static Error copyTree(const Roots &Project, ArrayRef<std::string> Paths,
                      const fs::path &Copy) {
  for (const std::string &Path : Paths) {
    fs::path From = joinPath(Project.source(), Path), To = Copy / Path;
    std::error_code Code;
    fs::create_directories(To.parent_path(), Code);
    fs::file_status Status = fs::symlink_status(From, Code);
    if (fs::is_symlink(Status)) {
      fs::path Target = fs::weakly_canonical(From, Code);
      std::string Portable = Project.withAnnexes({}).portable(Target.string());
      fs::create_symlink(Roots::isInSource(Portable) ? Copy / Portable : Target,
                         To, Code);
    } else if (fs::is_directory(Status)) {
      fs::create_directory(To, Code);
    } else if (fs::is_regular_file(Status)) {
      fs::copy_file(From, To, Code);
    }
    if (Code)
      return makeError("cannot copy " + From.string() + " to " + To.string() +
                       ": " + Code.message());
  }
  return Error::success();
}

Error ProjectCopy::lock() {
  // The copy's own folder is removed when it is made afresh.
  fs::path Around = fs::path(Folder).parent_path();
  std::error_code Code;
  if (fs::create_directories(Around, Code); Code)
    return makeError("cannot make " + Around.string() + ": " + Code.message());
  if (!Lock.emplace(Around.string()).tryToTake())
    return makeError("another audit is at work in " + Folder +
                     "; wait for it, or name another build folder with -p");
  return Error::success();
}

Expected<std::unique_ptr<ProjectCopy>>
ProjectCopy::open(const Roots &Project, ArrayRef<std::string> Recipe,
                  Console &Log) {
  std::unique_ptr<ProjectCopy> Self(
      new ProjectCopy(joinPath(Project.workFolder(), "audit")));
  if (Error Failure = Self->lock())
    return Failure;
  std::vector<std::string> Paths = listTree(Project);
  Hasher Stamp;
  Stamp.add(Self->Folder).add(digestTree(Project, Paths));
  for (const std::string &Word : Recipe)
    Stamp.add(Word);

  std::optional<Digest> Last = Self->recall<Digest>("stamp");
  auto Touched = Self->recall<std::vector<Displaced>>("touched");
  if (Last == Stamp.digest() && Touched) {
    Self->Touched = std::move(*Touched);
    if (Error Failure = Self->show({}))
      return Failure;
    return Self;
  }

  if (Last)
    Log.note("The project or the arguments changed since the last audit, "
             "so this one starts afresh.");
  // A removal that is cut short must not leave a copy that seems whole.
  std::error_code Code;
  fs::remove(Self->keptPath("stamp"), Code);
  if (fs::remove_all(Self->Folder, Code); Code)
    return makeError("cannot remove " + Self->Folder + ": " + Code.message());
  if (Error Failure = copyTree(Project, Paths, Self->source()))
    return Failure;
  if (Error Failure = Self->keep("touched", Self->Touched))
    return Failure;
  if (Error Failure = Self->keep("stamp", Stamp.digest()))
    return Failure;
  return Self;
}

bool ProjectCopy::owns(StringRef Path) const {
  std::error_code Code;
  fs::path Real = fs::weakly_canonical(joinPath(source(), Path), Code);
  return StringRef(Real.native())
      .starts_with(fs::canonical(source(), Code).string() + "/");
}

std::optional<std::string> ProjectCopy::original(StringRef Path) const {
  for (const Displaced &Was : Touched)
    if (Was.Path == Path)
      return Was.Existed ? std::optional(Was.Text) : std::nullopt;
  return readIfThere(joinPath(source(), Path));
}

/// Gives the file \p Path the text \p Text, or removes it. A file that stays as
/// it is keeps its time, so that it is not built again.
Error ProjectCopy::put(const std::string &Path,
                       const std::optional<std::string> &Text) {
  if (!owns(Path))
    return makeError(Path + " is reached through a link that leaves the source "
                            "root, so an audit cannot edit it");
  std::error_code Code;
  fs::path File = fs::weakly_canonical(joinPath(source(), Path), Code);
  if (readIfThere(File.string()) == Text)
    return Error::success();
  if (!Text) {
    fs::remove(File, Code);
    return llvm::errorCodeToError(Code);
  }
  fs::file_status Was = fs::status(File, Code);
  if (Error Failure = writeFile(File.string(), *Text))
    return Failure;
  if (fs::exists(Was))
    fs::permissions(File, Was.permissions(), Code);
  return Error::success();
}

Error ProjectCopy::show(const Overlay &Files) {
  for (const Displaced &Was : Touched)
    if (!Files.contains(Was.Path))
      if (Error Failure = put(Was.Path, original(Was.Path)))
        return Failure;
  std::vector<Displaced> Next;
  for (const std::string &Path : llvm::make_first_range(Files)) {
    std::optional<std::string> Text = original(Path);
    Next.push_back({Path, Text.value_or(""), Text.has_value()});
  }
  // After a kill, this list is what undoes the edits.
  Touched = std::move(Next);
  if (Error Failure = keep("touched", Touched))
    return Failure;
  for (const auto &[Path, Text] : Files)
    if (Error Failure = put(Path, Text))
      return Failure;
  return Error::success();
}

} // namespace impact
