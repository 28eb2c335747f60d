"""What `cmake --install` and the Debian package give."""

import os
import pwd
import re
import shutil

import shop
from project import BUILD, LLVM_MAJOR, LLVM_TOOLS, REPOSITORY, ProjectTest

TOOL_SOURCE = """
    #include "clang-impact/Diff/Change.h"
    #include "clang-impact/Driver/Commands.h"
    #include "clang-impact/Model/Model.h"
    int main(int, char **Words) {
      using namespace impact;
      llvm::outs() << llvm::cantFail(compareTexts("a\\n", "b\\n")).size() << " "
                   << (extent({1, 4}) == 0.25) << "\\n";
      Options Given;
      Given.ResourceFolder = RESOURCES;
      Given.SourceRoot = Words[1];
      Given.Build = Words[2];
      Console Quiet;
      return int(llvm::cantFail(recordCommand(Given, llvm::outs(), Quiet)));
    }
"""
TOOL_PROJECT = """
    cmake_minimum_required(VERSION 3.22)
    project(Tool CXX)
    find_package(ClangImpact 0.1 REQUIRED)
    add_executable(tool tool.cpp)
    target_compile_definitions(tool PRIVATE RESOURCES="${ClangImpact_RESOURCE_DIR}")
    target_link_libraries(tool ClangImpact::Driver)
"""


def documented_libraries():
    """The headers and the names that docs/cmake.md lists, by target."""
    page = (REPOSITORY / "docs/cmake.md").read_text()
    rows = re.findall(r"(?m)^\| `ClangImpact::(\w+)` \|(.*?)\|.*\|(.*)\|$", page)
    assert [row[0] for row in rows] == ["Driver", "Diff", "Index", "Model"]
    return {target: (quoted(headers), quoted(names)) for target, headers, names in rows}


def documented_members():
    """Such as `Symbol::Name`, for the types of which only some members are kept."""
    table = (REPOSITORY / "docs/cmake.md").read_text().split("| Type | Members")[1]
    rows = re.findall(r"(?m)^\| `(\w+)` \|(.*)", table)
    assert rows
    return [f"{owner}::{member}" for owner, cell in rows for member in quoted(cell)]


def quoted(text):
    return re.findall(r"`(.+?)`", text)


def program_that_uses(headers, names):
    """It compiles if the names are declared, and links if they are defined."""
    lines = [f'#include "clang-impact/{header}"' for header in headers]
    for number, name in enumerate(names):
        if name[0].islower() or "::" in name:
            lines.append(f"auto Used{number} = &impact::{name};")
        else:
            lines.append(f"using impact::{name};")
    return "\n".join([*lines, "int main() {}", ""])


def rank_the_example(project, prefix):
    """In a folder of its own, as a user who is not root."""
    work = project.outside / "work"
    shutil.copytree(prefix / "share/doc/clang-impact/examples/booking", work)
    user = ["env", f"HOME={work}"]
    if os.geteuid() == 0:
        nobody = pwd.getpwnam("nobody")
        project.outside.chmod(0o755)
        project.run("chown", "-R", "nobody", work)
        user += [
            "setpriv",
            f"--reuid={nobody.pw_uid}",
            f"--regid={nobody.pw_gid}",
            "--clear-groups",
        ]
    tool = [*user, prefix / "bin/clang-impact"]
    assert "had to parse 0." in project.run(*tool, "record", cwd=work).stderr
    project.run(*user, "patch", "-p1", "-i", "change.patch", cwd=work)
    return project.run(*tool, "rank", cwd=work).stdout


class Packages(ProjectTest):
    def test_the_debian_package(self):
        project = self.scratch()
        project.run(
            "cpack", "--config", BUILD / "CPackConfig.cmake", "-B", project.root
        )
        (package,) = project.root.glob("*.deb")
        depends = project.run("dpkg-deb", "--field", package, "Depends").stdout
        for name in (
            f"libllvm{LLVM_MAJOR}",
            f"libclang-cpp{LLVM_MAJOR}",
            f"libclang-rt-{LLVM_MAJOR}-dev",
            f" clang-{LLVM_MAJOR},",
            "libgit2-",
            "libsqlite3-0",
            "cmake",
        ):
            self.assertIn(name, f" {depends}")

        # With this machine's list of packages, dpkg checks the dependencies.
        root = project.outside / "root"
        (root / "var/lib/dpkg").mkdir(parents=True)
        shutil.copy("/var/lib/dpkg/status", root / "var/lib/dpkg")
        forced = "--force-not-root,bad-path,script-chrootless"
        options = [f"--root={root}", forced, "--no-triggers", f"--log={os.devnull}"]
        # The package's script must leave this machine's linker cache alone.
        (project.outside / "ldconfig").symlink_to("/bin/true")
        path = {"PATH": f"{project.outside}:{os.environ['PATH']}"}
        project.run("dpkg", *options, "--install", package, env=path)
        self.assertIn("7 of 16 tests must run", rank_the_example(project, root / "usr"))

    def test_a_clone_that_is_gone_afterwards(self):
        # The work tree, whether it is committed or not.
        project = self.scratch()
        listing = project.git("-C", REPOSITORY, "ls-files", "-co", "--exclude-standard")
        for name in listing.splitlines():
            if (REPOSITORY / name).exists():
                (project.root / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(REPOSITORY / name, project.root / name)
        project.commit()
        clone, prefix = project.outside / "clone", project.outside / "prefix"
        project.git("clone", "-q", f"file://{project.root}", clone)

        # With the same flags, all comes from ccache.
        strict = "IMPACT_WERROR:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()
        folder = (
            os.path.relpath(BUILD, REPOSITORY)
            if BUILD.parent == REPOSITORY
            else "build"
        )
        variables = {"IMPACT_LLVM_VERSION": LLVM_MAJOR, "IMPACT_BUILD_DIR": folder}
        project.run(
            clone / "utils/setup", f"-DIMPACT_WERROR={strict}", cwd=clone, env=variables
        )
        project.run("cmake", "--install", clone / folder, "--prefix", prefix)
        shutil.rmtree(clone)
        self.assertIn("7 of 16 tests must run", rank_the_example(project, prefix))


class Installed(ProjectTest):
    @classmethod
    def prepare(cls):
        cls.project.run(
            "cmake", "--install", BUILD, "--prefix", cls.project.outside / "my prefix"
        )

    def setUp(self):
        self.prefix = self.project.outside / "my prefix"

    def test_a_project_gets_targets(self):
        lines = "find_package(ClangImpact REQUIRED)\nclang_impact_add_targets()\n"
        project = self.scratch(
            shop.FILES | {"CMakeLists.txt": shop.FILES["CMakeLists.txt"] + lines}
        )
        shop.configure(project, "build", f"-DCMAKE_PREFIX_PATH=/nowhere;{self.prefix}")
        build = ["cmake", "--build", "build", "--target"]
        self.assertIn("Recorded 4 tests", project.run(*build, "impact-record").stdout)
        shop.break_tax(project)
        self.assertIn(
            "1 of 4 tests must run", project.run(*build, "impact-rank").stdout
        )
        self.assertIn("FAILED: tax", project.run(*build, "impact-run", status=1).stdout)

    def test_each_documented_target_gives_its_names(self):
        files = {}
        script = [
            "cmake_minimum_required(VERSION 3.22)",
            "project(Tools CXX)",
            "find_package(ClangImpact REQUIRED)",
        ]
        for target, (headers, names) in documented_libraries().items():
            members = [m for m in documented_members() if m.split("::")[0] in names]
            files[f"{target}.cpp"] = program_that_uses(headers, names + members)
            script += [
                f"add_executable({target} {target}.cpp)",
                f"target_link_libraries({target} ClangImpact::{target})",
            ]
        project = self.scratch(files | {"CMakeLists.txt": "\n".join(script)})
        compiler = f"-DCMAKE_CXX_COMPILER={LLVM_TOOLS}/clang++"
        shop.configure(project, "build", f"-DCMAKE_PREFIX_PATH={self.prefix}", compiler)
        project.run("cmake", "--build", "build")
        for target in documented_libraries():
            project.run(f"build/{target}")

    def test_only_the_headers_that_the_documented_ones_need_are_installed(self):
        folder = self.prefix / "include/clang-impact"
        needed = [h for headers, _ in documented_libraries().values() for h in headers]
        for header in needed:
            text = (folder / header).read_text()
            included = re.findall(r'#include "clang-impact/(.*)"', text)
            needed += [each for each in included if each not in needed]
        installed = [str(path.relative_to(folder)) for path in folder.rglob("*.*")]
        self.assertCountEqual(installed, needed)

    def test_only_the_libraries_that_the_documented_ones_need_are_installed(self):
        package = self.prefix / "lib/cmake/ClangImpact/ClangImpactTargets.cmake"
        properties = r"set_target_properties\(ClangImpact::(\w+) ([^)]*)\)"
        links = dict(re.findall(properties, package.read_text()))
        needed = list(documented_libraries())
        for target in needed:
            linked = set(re.findall(r"ClangImpact::(\w+)", links[target]))
            needed += linked.difference(needed)
        self.assertCountEqual(
            [path.name for path in self.prefix.rglob("*.a")],
            [f"libImpact{target}.a" for target in needed],
        )

    def test_another_tool_gets_the_libraries(self):
        headers = sorted((self.prefix / "include").rglob("*.h"))
        includes = "".join(f'    #include "{header}"\n' for header in headers)
        project = self.scratch(
            {"tool.cpp": includes + TOOL_SOURCE, "CMakeLists.txt": TOOL_PROJECT}
        )
        compiler = f"-DCMAKE_CXX_COMPILER={LLVM_TOOLS}/clang++"
        shop.configure(project, "build", f"-DCMAKE_PREFIX_PATH={self.prefix}", compiler)
        project.run("cmake", "--build", "build")
        other = self.scratch(shop.FILES)
        done = project.run("build/tool", other.root, other.root / "build")
        self.assertRegex(done.stdout, "^1 1\nRecorded 4 tests")
