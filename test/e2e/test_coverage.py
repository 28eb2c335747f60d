"""`export` and `import`, against the coverage tools of LLVM and GCC."""

import os
import shutil

import shop
from project import LLVM_TOOLS, ProjectTest

# Each test runs C++ too whose lines are hard to derive from its counters.
FILES = shop.FILES | {
    "src/tricky.cpp": """
        #define CLAMP(x) \\
          if (x > 50)    \\
            x = 50
        template <class T> static T halve(T value) {
          if constexpr (sizeof(T) == 1)
            return value;
          else
            return value / 2;
        }
        struct Guard {
          int &Count;
          ~Guard() {
            ++Count;
          }
        };
        static int AtStart = [] {
          return 1;
        }();
        static void check(int letter) {
          if (letter == 'd')
            throw letter;

          // Between two statements.
          AtStart++;
        }
        extern "C" int tricky(int letter) {
          int sum = 0;
          try {
            Guard guard{sum};
            check(letter);
            sum += letter == 't' ?
              halve('a') :
              halve(letter);
          } catch (int) {
            return 0;
          }
        #if 0
          sum = 0;
        #endif
          switch (letter) {
          case 'p':
            sum++;
            [[fallthrough]];
          case 't':
            CLAMP(sum);
            break;
          default:
            for (;;)
              if (sum-- < 0 ||
                  letter == 'v')
                goto done;
          }
          sum *= 2;
        done:
          return sum;
        }
    """,
    "test/check.c": shop.FILES["test/check.c"].replace(
        "**words) {", "**words) {\n int tricky(int); tricky(*words[1]);"
    ),
    "CMakeLists.txt": shop.FILES["CMakeLists.txt"]
    + """
        enable_language(CXX)
        target_sources(shop PRIVATE src/tricky.cpp)
        target_compile_features(shop PRIVATE cxx_std_17)
    """,
}


def executed_lines(tracefile, root, test=""):
    """The lines in src that each test of an LCOV text executed."""
    lines: dict[str, set[str]] = {}
    path = ""
    for line in tracefile.splitlines():
        tag, _, rest = line.partition(":")
        if tag == "TN":
            test = rest or test
        elif tag == "SF":
            path = os.path.relpath(root / rest, root)
        elif tag == "DA" and path.startswith("src/"):
            number, count = rest.split(",")[:2]
            if count != "0":
                lines.setdefault(test, set()).add(f"{path}:{number}")
    return lines


class Coverage(ProjectTest):
    """`../made` has a folder for each format, from builds that are not ours."""

    files = FILES

    @classmethod
    def prepare(cls):
        cls.project.impact("record")
        for form in "profraw", "profdata", "json", "lcov", "gcov":
            (cls.project.outside / "made" / form).mkdir(parents=True)
        cls.measure_with_llvm()
        cls.measure_with_gcov()

    @classmethod
    def build(cls, folder, flags, *options):
        options += tuple(f"-DCMAKE_{name}_FLAGS={flags}" for name in ("C", "CXX"))
        shop.configure(cls.project, folder, *options)
        cls.project.run("cmake", "--build", folder, "-j2")

    @classmethod
    def measure_with_llvm(cls):
        run, made = cls.project.run, cls.project.outside / "made"
        cls.build(
            "build-llvm",
            "-fprofile-instr-generate -fcoverage-mapping",
            f"-DCMAKE_C_COMPILER={LLVM_TOOLS}/clang",
            f"-DCMAKE_CXX_COMPILER={LLVM_TOOLS}/clang++",
        )
        for name in shop.TESTS:
            raw, data = (
                made / f"profraw/{name}.profraw",
                made / f"profdata/{name}.profdata",
            )
            run("build-llvm/check", name, env={"LLVM_PROFILE_FILE": str(raw)})
            run(LLVM_TOOLS / "llvm-profdata", "merge", raw, "-o", data)
            export = [LLVM_TOOLS / "llvm-cov", "export", "build-llvm/check"]
            for form, option in ("json", "text"), ("lcov", "lcov"):
                done = run(*export, f"-instr-profile={data}", f"-format={option}")
                (made / form / f"{name}.{form}").write_text(done.stdout)

    @classmethod
    def measure_with_gcov(cls):
        cls.build("build-gcov", "--coverage")
        lcov = ["lcov", "-d", "build-gcov"]
        for name in shop.TESTS:
            cls.project.run(*lcov, "--zerocounters")
            cls.project.run("build-gcov/check", name)
            cls.project.run(*lcov, "--capture", "-o", f"../made/gcov/{name}.lcov")

    def measured(self, form="lcov"):
        lines: dict[str, set[str]] = {}
        for name in shop.TESTS:
            text = self.project.read(f"../made/{form}/{name}.lcov")
            lines |= executed_lines(text, self.project.root, name)
        self.assertCountEqual(lines, shop.TESTS)
        return lines

    def exported(self):
        return executed_lines(self.project.impact("export").stdout, self.project.root)

    def imported(self, *words):
        self.project.baseline.unlink()
        self.project.impact("import", *words)
        return self.exported()

    def test_recorded_lines_are_those_of_llvm_cov_for_each_test_alone(self):
        self.assertEqual(self.exported(), self.measured())

    def test_each_of_llvms_formats_gives_its_lines(self):
        for form in "lcov", "json", "profraw", "profdata":
            with self.subTest(form):
                binary = ["--binary", "build-llvm/check"] if "prof" in form else []
                lines = self.imported(f"../made/{form}", *binary)
                self.assertEqual(lines, self.measured())

    def test_gcov_gives_its_lines(self):
        self.assertEqual(self.imported("../made/gcov"), self.measured("gcov"))

    def test_an_export_can_be_imported(self):
        self.project.write({"all.info": self.project.impact("export").stdout})
        self.assertEqual(self.imported("all.info"), self.measured())

    def test_genhtml_accepts_an_export(self):
        self.project.write({"all.info": self.project.impact("export").stdout})
        done = self.project.run("genhtml", "--show-details", "-o", "html", "all.info")
        self.assertEqual(done.stderr, "")
        (page,) = self.project.root.glob("html/**/price.c.gcov.html")
        self.assertIn("TaxPercent", page.read_text())

    def test_paths_of_another_machine_are_remapped_as_the_error_suggests(self):
        text = self.project.impact("export").stdout
        self.project.write(
            {"all.info": text.replace(str(self.project.root), "/ci/job")}
        )
        refusal = self.project.impact("import", "all.info", status=2)
        for remapping in refusal.stderr.split("--remap ")[1].strip(), "/ci/job=.":
            lines = self.imported("all.info", "--remap", remapping)
            self.assertEqual(lines, self.measured())

    def test_a_gcc_build_selects_and_runs_by_imported_coverage(self):
        self.project.impact("import", "-p", "build-gcov", "../made/gcov")
        shop.break_tax(self.project)
        self.assertSelects(["tax"], "-p", "build-gcov")
        self.project.impact("run", "-p", "build-gcov", status=2)
        _, ran = shop.run(self.project, "-p", "build-gcov", "--assume-fresh")
        self.assertEqual(list(ran), ["tax"])

    def test_rank_needs_only_coverage_a_diff_and_the_new_version(self):
        self.project.replace("src/post.c", "int postage", "\n" * 6 + "int postage")
        shop.break_postage(self.project)
        diff = self.project.git("diff")
        expected = self.project.json("rank", "--no-build")["tests"]

        other = self.scratch()
        leave = shutil.ignore_patterns(".git", "build*")
        shutil.copytree(self.project.root, other.root, ignore=leave, dirs_exist_ok=True)
        shop.configure(other, "build")
        options = ["--coverage", self.project.outside / "made/json", "--diff", "-"]
        options += ["--remap", f"{self.project.root}=."]
        tests = other.json("rank", *options, stdin=diff)["tests"]

        self.assertEqual(tests[0]["name"], "postage")
        self.assertEqual(
            {test["name"]: test["impact"] for test in tests},
            {test["name"]: test["impact"] for test in expected},
        )
        self.assertFalse(other.baseline.exists())
        self.assertEqual(list(other.root.glob("build/CMakeFiles/*.dir/**/*.o")), [])
