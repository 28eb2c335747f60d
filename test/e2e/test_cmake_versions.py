"""What differs between versions of CMake, with conda-forge's newest and oldest."""

import os
from typing import ClassVar

import test_build_steps
import test_configure_step
from project import set_up
from tiny import TinyTest


class WithOtherCMake(TinyTest):
    folder = "conda"

    def start(self, *words, **how):
        project = super().start(*words, **how)
        tools = project.outside / "tools"
        tools.mkdir()
        for name in ("cmake", "ctest"):
            (tools / name).symlink_to(set_up(f"{self.folder}/bin/{name}"))
        project.environment["PATH"] = f"{tools}:{os.environ['PATH']}"
        return project


class NewestSteps(WithOtherCMake, test_build_steps.WithNinja):
    pass


class NewestInputs(WithOtherCMake, test_configure_step.Inputs):
    pass


class NewestHooks(WithOtherCMake, test_configure_step.Hooks):
    pass


class OldestSteps(WithOtherCMake, test_build_steps.WithNinja):
    folder = "conda-oldest"


class ShortObjectFolders(WithOtherCMake):
    arguments = ("-GNinja", "-DCMAKE_INTERMEDIATE_DIR_STRATEGY=SHORT")

    def test_an_initializer_in_a_library(self):
        body = """
            add_library(fee fee.c)
            add_executable(t t.c)
            target_link_libraries(t fee)
            add_test(NAME t COMMAND t)
        """
        files = {
            "fee.c": "int rate;",
            "t.c": "extern int rate; int main(void) { return rate; }",
        }
        project = self.recorded(body, files)
        project.write(
            {"fee.c": "int rate; __attribute__((constructor)) void f(void) { ++rate; }"}
        )
        self.assertBreaks(["t"])


class Modules(WithOtherCMake):
    BODY = """
        set(CMAKE_CXX_STANDARD 20)
        add_library(fee other.cpp)
        target_sources(fee PUBLIC FILE_SET CXX_MODULES FILES fee.cppm limits.cpp)
        add_executable(t t.cpp)
        target_link_libraries(t fee)
        foreach(name fee limit unit)
          add_test(NAME ${name} COMMAND t ${name})
        endforeach()
    """
    FILES: ClassVar = {
        "limit.h": "#define LIMIT 20\n",
        "limits.cpp": """
            module;
            #include "limit.h"
            export module fee:limits;
            export constexpr int Limit = LIMIT;
        """,
        "fee.cppm": """
            export module fee;
            export import :limits;
            export template <class T> T fee(T kilos) { return kilos * 2; }
            export int unit();
        """,
        "other.cpp": "module fee;\nint unit() { return 1; }\n",
        "t.cpp": """
            import fee;
            bool checkFee() { return fee(2) == 4; }
            bool checkLimit() { return Limit == 20; }
            bool checkUnit() { return unit() == 1; }
            int main(int, char **words) {
              if (*words[1] == 'f')
                return !checkFee();
              if (*words[1] == 'l')
                return !checkLimit();
              return !checkUnit();
            }
        """,
    }

    def test_they_work_as_headers_do(self):
        project = self.recorded(self.BODY, self.FILES, languages="CXX", version="3.28")
        self.assertEqual(project.selection(*self.in_new_folder("--no-build")), {})
        for name, file, old, new in (
            ("fee", "fee.cppm", "* 2", "* 3"),
            ("limit", "limit.h", "20", "21"),
            ("unit", "other.cpp", "1", "2"),
        ):
            with self.subTest(name):
                project.replace(file, old, new)
                for options in (["--no-build"], self.in_new_folder("--no-build")):
                    self.assertEqual(list(project.selection(*options)), [name])
                self.assertRunFails([name])
                project.write({file: self.FILES[file]})
                project.forget_failures()
