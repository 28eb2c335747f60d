// Cases that are made at run time, so that one program for each framework
// serves all tests. The file $CASES has a name on each line, and a word in the
// name says what the case does. Each case that starts adds a line to $STARTS.

#ifndef CLANG_IMPACT_TEST_RUNNER_INPUTS_SCRIPTED_H
#define CLANG_IMPACT_TEST_RUNNER_INPUTS_SCRIPTED_H

#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <fstream>
#include <string>
#include <unistd.h>
#include <vector>

inline const std::vector<std::string> &caseNames() {
  static const std::vector<std::string> Names = [] {
    std::vector<std::string> Lines;
    std::ifstream File(getenv("CASES"));
    for (std::string Line; getline(File, Line);)
      Lines.push_back(Line);
    return Lines;
  }();
  return Names;
}

inline bool makesFile(const char *Path) {
  return close(open(Path, O_WRONLY | O_CREAT | O_EXCL, 0600)) == 0;
}

/// Whether the case passes.
inline bool perform(const std::string &Name) {
  static bool Warm = false;
  std::ofstream(getenv("STARTS"), std::ios::app) << Name + "\n";
  auto Says = [&](const char *Word) { return Name.find(Word) != Name.npos; };
  if (Says("crashes"))
    abort();
  if (Says("hangs"))
    pause();
  if (Says("dawdles"))
    sleep(1);
  if (Says("lingers"))
    atexit([] { sleep(1); });
  if (Says("leaks"))
    atexit([] { _exit(23); });
  if (Says("warms"))
    Warm = true;
  if (Says("needsWarmth"))
    return Warm;
  if (Says("needsCold"))
    return !Warm;
  if (Says("melts") && Warm)
    abort();
  if (Says("drips") && Warm)
    atexit([] { _exit(23); });
  if (Says("quits"))
    exit(0);
  if (Says("flaky"))
    return !makesFile("tried");
  if (Says("locks"))
    return makesFile("lock") && usleep(50000) == 0 && unlink("lock") == 0;
  if (Says("fails"))
    printf("said by %s\n", Name.c_str());
  return !Says("fails");
}

#endif
