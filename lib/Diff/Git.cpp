#include "Git.h"
#include "GitHandles.h"
#include "Patch.h"
#include "clang-impact/Support/Files.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace impact {

static StringRef lastError() {
  const git_error *Last = git_error_last();
  return Last ? Last->message : "unknown error";
}

static git_diff_options diffOptions(uint32_t Flags) {
  git_diff_options Options;
  git_diff_options_init(&Options, GIT_DIFF_OPTIONS_VERSION);
  Options.flags = Flags;
  return Options;
}

Expected<std::vector<Edit>> diffWithGit(StringRef Old, StringRef New) {
  startGit();
  git_diff_options Options =
      diffOptions(GIT_DIFF_FORCE_TEXT | GIT_DIFF_INDENT_HEURISTIC);
  // Without context, each hunk is one edit.
  Options.context_lines = 0;
  auto OnHunk = [](const git_diff_delta *, const git_diff_hunk *Hunk,
                   void *Edits) {
    static_cast<std::vector<Edit> *>(Edits)->push_back(
        {hunkRange(Hunk->old_start, Hunk->old_lines),
         hunkRange(Hunk->new_start, Hunk->new_lines)});
    return 0;
  };
  std::vector<Edit> Edits;
  if (git_diff_buffers(Old.data(), Old.size(), nullptr, New.data(), New.size(),
                       nullptr, &Options, nullptr, nullptr, OnHunk, nullptr,
                       &Edits) < 0)
    return makeError("cannot compare two texts: " + lastError());
  return Edits;
}

static std::string pathIn(git_repository *Opened, StringRef Folder) {
  const char *WorkTree = git_repository_workdir(Opened);
  llvm::SmallString<256> Top, Real;
  if (!WorkTree || fs::real_path(WorkTree, Top) || fs::real_path(Folder, Real))
    return "";
  Real += "/";
  StringRef Below = Real;
  return Below.consume_front(Top) ? Below.ltrim('/').str() : "";
}

std::string pathInRepository(StringRef Folder) {
  Repository Opened;
  return openRepository(Opened, Folder) ? pathIn(Opened, Folder) : "";
}

static Error findTree(Tree &Found, git_repository *Opened, StringRef Revision) {
  Object Named, Peeled;
  if (git_revparse_single(Named.out(), Opened, Revision.str().c_str()) == 0 &&
      git_object_peel(Peeled.out(), Named, GIT_OBJECT_TREE) == 0 &&
      git_tree_lookup(Found.out(), Opened, git_object_id(Peeled)) == 0)
    return Error::success();
  std::string Why = lastError().str();
  if (git_repository_is_shallow(Opened) == 1)
    return makeError("this shallow clone lacks the revision '" + Revision +
                     "'; fetch it, such as with `git fetch --unshallow`, or "
                     "give the change with --diff");
  return makeError("unknown revision '" + Revision + "' in " +
                   git_repository_path(Opened) + " (" + Why +
                   "); name one commit, branch or tag that has been fetched");
}

/// Adds the text of \p File to \p Texts if it is a regular file.
static Error addBlob(git_repository *Opened, const git_diff_file &File,
                     StringRef Path, FileTexts &Texts) {
  if (File.mode != GIT_FILEMODE_BLOB &&
      File.mode != GIT_FILEMODE_BLOB_EXECUTABLE)
    return Error::success();
  Owned<git_blob, git_blob_free> Blob;
  if (git_blob_lookup(Blob.out(), Opened, &File.id) < 0)
    return makeError("cannot read the old text of " + Path + " from git (" +
                     lastError() + "); give the change with --diff");
  Texts[Path.str()].assign(static_cast<const char *>(git_blob_rawcontent(Blob)),
                           git_blob_rawsize(Blob));
  return Error::success();
}

namespace {

/// Gathers both sides of what changed in a repository and in its submodules.
struct Gatherer {
  /// Adds the files in which the work tree of \p Opened differs from \p Base.
  /// \p Above is the way down to the repository from the source root, and
  /// \p Below the way down to the source root in the repository.
  Error add(git_repository *Opened, git_tree *Base, const std::string &Above,
            StringRef Below);
  Error addSubmodules(git_repository *Opened, git_tree *Base,
                      const std::string &Above, StringRef Below);
  Error cannotRead() const {
    return makeError("cannot read a git repository at " + SourceRoot + " (" +
                     lastError() + "); give the change with --diff");
  }

  StringRef SourceRoot;
  function_ref<bool(StringRef)> Wanted;
  Console *Log;
  FileTexts Old, New;
};

} // namespace

Error Gatherer::add(git_repository *Opened, git_tree *Base,
                    const std::string &Above, StringRef Below) {
  git_diff_options Options =
      diffOptions(GIT_DIFF_INCLUDE_UNTRACKED | GIT_DIFF_RECURSE_UNTRACKED_DIRS |
                  GIT_DIFF_IGNORE_SUBMODULES | GIT_DIFF_DISABLE_PATHSPEC_MATCH);
  std::string Folder = Below.rtrim('/').str();
  char *Only = Folder.data();
  if (!Folder.empty())
    Options.pathspec = {&Only, 1};
  Owned<git_diff, git_diff_free> Deltas;
  if (git_diff_tree_to_workdir_with_index(Deltas.out(), Opened, Base,
                                          &Options) < 0)
    return cannotRead();

  for (size_t I = 0, Count = git_diff_num_deltas(Deltas); I < Count; ++I) {
    const git_diff_file &Before = git_diff_get_delta(Deltas, I)->old_file;
    StringRef Name = Before.path;
    if (!Name.consume_front(Below))
      continue;
    std::string Path = Above + Name.str(), Now = joinPath(SourceRoot, Path);
    if (!Wanted(Path))
      continue;
    if (Error Failure = addBlob(Opened, Before, Path, Old))
      return Failure;
    if (fs::get_file_type(Now, /*Follow=*/false) == fs::file_type::regular_file)
      if (Error Failure = readFile(Now).moveInto(New[Path]))
        return Failure;
  }
  return addSubmodules(Opened, Base, Above, Below);
}

/// Compares each submodule that is checked out with the commit that \p Base has
/// for it.
Error Gatherer::addSubmodules(git_repository *Opened, git_tree *Base,
                              const std::string &Above, StringRef Below) {
  Owned<git_index, git_index_free> Staged;
  if (git_repository_index(Staged.out(), Opened) < 0)
    return cannotRead();
  for (size_t I = 0, Count = git_index_entrycount(Staged); I < Count; ++I) {
    const git_index_entry &Entry = *git_index_get_byindex(Staged, I);
    StringRef Name = Entry.path;
    if (Entry.mode != GIT_FILEMODE_COMMIT || !Name.consume_front(Below))
      continue;
    std::string Path = Above + Name.str() + "/";
    Repository Inner;
    if (git_repository_open(Inner.out(), joinPath(SourceRoot, Path).c_str()) <
        0)
      continue;
    Owned<git_tree_entry, git_tree_entry_free> Link;
    Tree Was;
    if (Base && git_tree_entry_bypath(Link.out(), Base, Entry.path) == 0 &&
        git_tree_entry_filemode(Link) == GIT_FILEMODE_COMMIT)
      if (errorToBool(
              findTree(Was, Inner, git_oid_tostr_s(git_tree_entry_id(Link))))) {
        if (Log)
          Log->warn("the submodule " + Path +
                    " lacks its old commit, so its changes select tests but do "
                    "not order them");
        continue;
      }
    if (Error Failure = add(Inner, Was, Path, ""))
      return Failure;
  }
  return Error::success();
}

Expected<Change> compareWithRevision(StringRef SourceRoot, StringRef Revision,
                                     function_ref<bool(StringRef)> Wanted,
                                     Console *Log) {
  Gatherer Sides{SourceRoot, Wanted, Log};
  Repository Opened;
  if (!openRepository(Opened, SourceRoot))
    return Sides.cannotRead();
  Tree Base;
  if (Error Failure = findTree(Base, Opened, Revision))
    return Failure;
  if (Error Failure = Sides.add(Opened, Base, "", pathIn(Opened, SourceRoot)))
    return Failure;
  return compareFiles(Sides.Old, Sides.New);
}

} // namespace impact
