"""Two libraries with a test program each, and a header that they share."""

import shutil

from project import BUILD
from tiny import TinyTest, results

BODY = """
    foreach(name fee tax)
      add_library(${name} ${name}.c)
      add_executable(${name}_test ${name}_test.c)
      target_link_libraries(${name}_test ${name})
      add_test(NAME ${name} COMMAND ${name}_test)
    endforeach()
"""


def sources(name):
    return {
        f"{name}.c": f'#include "all.h"\nint {name}(int x) {{ return x + 1; }}\n',
        f"{name}_test.c": f'#include "all.h"\nint {name}(int);\n'
        f"int main(void) {{ return {name}(1) != 2; }}\n",
    }


FILES = {"all.h": "enum { One = 1 };\n"} | sources("fee") | sources("tax")


class FeesTest(TinyTest):
    def fees(self, more="", files=None):
        self.start(BODY + more, FILES | (files or {}))
        self.record()
        return self.project

    def price(self, parse, step, test):
        pricer = BUILD / "test/e2e/Pricer"
        self.project.run(pricer, self.project.baseline, parse, step, test)

    def configure_own(self, *options):
        shutil.rmtree(self.project.outside / "own", ignore_errors=True)
        self.project.run("cmake", "-S.", "-B../own", *self.arguments, *options)

    def job(self, *words, status=0):
        """A pull request's job: it has only the baseline, and builds `../own`."""
        self.configure_own()
        options = self.in_new_folder("--test-dir=../own", "--build", *words)
        return self.project.impact("run", *options, status=status)

    def both_jobs(self, *words, status=0):
        """Yields each result and the folder that was built for it."""
        yield self.job(*words, status=status), "own"
        options = self.in_new_folder(*words)
        yield self.project.impact("run", *options, status=status), "fresh"

    def compiled(self, folder):
        objects = (self.project.outside / folder).glob("CMakeFiles/*.dir/*.o")
        return sorted(file.name.partition(".")[0] for file in objects)

    def parses(self):
        """How many units the last command has parsed in `../fresh`."""
        return len(list(self.project.outside.glob("fresh/clang-impact.d/index/*")))

    def assertBuildFails(self, pattern):
        for done, folder in self.both_jobs(status=2):
            with self.subTest(folder):
                self.assertRegex(done.stderr, pattern)

    def assertJobs(self, failed, ran, compiled, *words):
        for done, folder in self.both_jobs(*words, status=int(bool(failed))):
            with self.subTest(folder):
                self.assertEqual(results(done), (failed, ran), done.stdout)
                self.assertEqual(self.compiled(folder), compiled)
