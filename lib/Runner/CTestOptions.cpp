#include "clang-impact/Runner/CTestOptions.h"
#include "clang-impact/Project/Text.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/JSON.h"
#include "clang-impact/Support/Substitute.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace fs = llvm::sys::fs;
namespace json = llvm::json;
namespace path = llvm::sys::path;

namespace impact {

/// The test presets of a project, by name.
using Presets = llvm::StringMap<json::Value>;

/// The file that \p Name stands for under `include` in \p File.
static std::string includedFile(StringRef Name, StringRef File,
                                StringRef Source) {
  auto WithMacros = [&](StringRef Text) {
    return substitute(Text, {{"${sourceDir}", Source},
                             {"${sourceParentDir}", path::parent_path(Source)},
                             {"${sourceDirName}", path::filename(Source)},
                             {"${fileDir}", path::parent_path(File)},
                             {"${hostSystemName}", "Linux"},
                             {"${pathListSep}", ":"},
                             {"${dollar}", "$"}});
  };
  std::string Expanded;
  while (!Name.empty()) {
    auto [Before, Rest] = Name.split("$penv{");
    auto [Variable, After] = Rest.split('}');
    Expanded +=
        WithMacros(Before) + llvm::sys::Process::GetEnv(Variable).value_or("");
    Name = After;
  }
  return joinPath(path::parent_path(File), Expanded);
}

static Expected<Presets> readPresets(StringRef Source) {
  std::vector<std::string> Files;
  for (StringRef Name : {"CMakePresets.json", "CMakeUserPresets.json"})
    if (std::string File = joinPath(Source, Name); fs::exists(File))
      Files.push_back(File);
  Presets All;
  llvm::DenseSet<fs::UniqueID> Seen;
  for (size_t I = 0; I != Files.size(); ++I) {
    std::string File = Files[I];
    if (fs::UniqueID Id; !fs::getUniqueID(File, Id) && !Seen.insert(Id).second)
      continue;
    Expected<std::string> Text = readFile(File);
    if (!Text)
      return Text.takeError();
    Expected<json::Value> Top = parseJSON(File, *Text);
    if (!Top)
      return Top.takeError();
    for (const json::Value &Each : listOf(*Top, "testPresets"))
      All.try_emplace(textOf(Each, "name"), Each);
    for (const std::string &Name : textsOf(*Top, "include"))
      Files.push_back(includedFile(Name, File, Source));
  }
  return All;
}

/// Moves a preset and those that it inherits from into \p Line, in the order in
/// which they prevail.
static void takeLineage(Presets &All, StringRef Name,
                        std::vector<json::Value> &Line) {
  auto Found = All.find(Name);
  if (Found == All.end())
    return;
  Line.push_back(std::move(Found->second));
  All.erase(Found);
  std::vector<std::string> Parents = textsOf(Line.back(), "inherits");
  if (Parents.empty())
    Parents.emplace_back(textOf(Line.back(), "inherits"));
  for (const std::string &Parent : Parents)
    takeLineage(All, Parent, Line);
}

/// The last positive number that follows \p Key at the start of a setting.
static std::optional<double> lastSeconds(auto &&Settings, StringRef Key) {
  std::optional<double> Last;
  for (StringRef Setting : Settings)
    if (double Seconds = 0; Setting.consume_front(Key) &&
                            !Setting.trim().getAsDouble(Seconds) && Seconds > 0)
      Last = Seconds;
  return Last;
}

static void applyPreset(ArrayRef<json::Value> Line, CTestOptions &Options) {
  json::Value Timeout = nullptr, Repeat = nullptr;
  std::vector<std::string> Overwritten;
  for (const json::Value &Each : Line) {
    const json::Value &Execution = member(Each, "execution");
    if (Timeout.getAsNull())
      Timeout = member(Execution, "timeout");
    if (Repeat.getAsNull())
      Repeat = member(Execution, "repeat");
    if (Overwritten.empty())
      Overwritten = textsOf(Each, "overwriteConfigurationFile");
  }
  if (Timeout.getAsNumber() > 0)
    Options.Timeout = Timeout.getAsNumber();
  else if (std::optional<double> Seconds = lastSeconds(Overwritten, "TimeOut="))
    Options.Timeout = Seconds;
  int64_t Count = member(Repeat, "count").getAsInteger().value_or(1);
  if (Count > 1 && textOf(Repeat, "mode") == "until-pass")
    Options.Retries = Count - 1;
  else if (Count > 1)
    Options.Repeat = (textOf(Repeat, "mode") + ":" + Twine(Count)).str();
}

Expected<CTestOptions> readCTestOptions(const Roots &Paths, StringRef Preset) {
  // CMake writes this time limit unless the project has chosen, so it gives way
  // to ours.
  constexpr double StockTimeout = 1500;
  CTestOptions Options;
  std::string Dart =
      readIfThere(joinPath(Paths.build(), "DartConfiguration.tcl"))
          .value_or("");
  if (std::optional<double> Seconds =
          lastSeconds(llvm::split(Dart, '\n'), "TimeOut:");
      Seconds != StockTimeout)
    Options.Timeout = Seconds;
  if (Preset.empty())
    return Options;
  Expected<Presets> All = readPresets(Paths.source());
  if (!All)
    return All.takeError();
  std::vector<json::Value> Line;
  takeLineage(*All, Preset, Line);
  applyPreset(Line, Options);
  return Options;
}

} // namespace impact
