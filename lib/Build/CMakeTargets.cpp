// The targets of a folder, the commands of their rules, and what they made.

#include "CMake.h"
#include "Rules.h"
#include "clang-impact/Project/Database.h"
#include "llvm/ADT/StringSwitch.h"

namespace json = llvm::json;

namespace impact {

static Target::Kind kindOf(StringRef Type) {
  return llvm::StringSwitch<Target::Kind>(Type)
      .Case("EXECUTABLE", Target::Kind::Program)
      .Case("MODULE_LIBRARY", Target::Kind::Plugin)
      .Case("UTILITY", Target::Kind::Utility)
      .Default(Target::Kind::Library);
}

Expected<TargetGraph> CMakeBuild::targets() const {
  llvm::StringMap<TargetFiles> Files = readTargetFiles(Paths);
  Files.erase("");
  if (Files.empty())
    return TargetGraph();
  Expected<json::Value> Model = readReply(Paths, "codemodel");
  if (!Model)
    return Model.takeError();
  Expected<std::vector<TargetReply>> Replies = readTargets(Paths, *Model);
  if (!Replies)
    return Replies.takeError();
  llvm::StringMap<StringRef> Names;
  for (const TargetReply &Reply : *Replies)
    Names[Reply.Id] = Reply.Name;
  std::vector<Target> All;
  for (const TargetReply &Reply : *Replies) {
    const TargetFiles &Own = Files[Reply.Name];
    Target Each{.Name = Reply.Name,
                .What = kindOf(Reply.Type),
                .File = Own.File.empty() ? "" : Paths.identify(Own.File),
                .IsExcluded = Own.IsExcluded};
    for (StringRef Object : Own.Objects.keys())
      Each.Objects.emplace_back(Object);
    llvm::sort(Each.Objects);
    for (const std::string &Id : Reply.Dependencies)
      Each.Dependencies.emplace_back(Names.lookup(Id));
    All.push_back(std::move(Each));
  }
  return TargetGraph(std::move(All));
}

std::vector<Rule> CMakeBuild::rules(const TargetGraph &Targets,
                                    StringRef Configuration) const {
  std::optional<Ninja> Tool = ninja(Configuration);
  return Tool ? readNinjaRules(Paths, Tool->Manifest, Targets)
              : readMakeRules(Paths);
}

std::vector<Recipe> CMakeBuild::recipes(const TargetGraph &Targets,
                                        StringRef Configuration) const {
  std::string Root = CMakeCache(Paths.build())["CMAKE_ROOT"];
  std::vector<Recipe> All = readTestScripts(Paths, Root, Targets);
  llvm::append_range(All,
                     recipesOf(rules(Targets, Configuration), Paths, Root));
  return All;
}

std::vector<Product> CMakeBuild::products(const TargetGraph &Targets) const {
  return productsOf(rules(Targets, configurationOf(Paths)), Paths, Targets);
}

} // namespace impact
