"""`run --update` leaves the programs that a change does not concern as they are stored."""

import sqlite3
from contextlib import closing

from fees import FeesTest

SHARED = "static inline int twice(int x) { return 2 * x; }\n"
# The two programs have copies of one function, whose blocks are alike and whose
# skipped lines differ.
TWO_COPIES = {
    "both.h": """
        inline int both(int x) {
        #ifdef ONE
          x += 0;
        #endif
          return x;
        }
    """,
    "one.cpp": '#define ONE\n#include "both.h"\nint main() { return both(0); }\n',
    "two.cpp": '#include "both.h"\nint main() { return both(0); }\n',
    "three.cpp": "int main() { return 0; }\n",
}


def rows_of(project, table):
    with closing(sqlite3.connect(project.baseline)) as database:
        return database.execute(f"SELECT * FROM {table} ORDER BY key").fetchall()


class Amending(FeesTest):
    def update(self, name, old, new):
        self.project.replace(name, old, new)
        self.project.impact("run", "--update")
        self.assertSelects([])

    def assertLikeFresh(self):
        def lines(*baseline):
            return sorted(self.project.impact("export", *baseline).stdout.splitlines())

        self.record("--baseline=../fresh.db")
        self.assertEqual(lines(), lines("--baseline=../fresh.db"))

    def test_the_large_tables_only_grow(self):
        project = self.fees()
        before = {name: rows_of(project, name) for name in ("facts_3", "functions")}
        self.update("fee.c", "return x + 1", "if (x > 5)\n return 0;\n return x + 1")
        for name, rows in before.items():
            self.assertEqual(rows_of(project, name)[:-1], rows, name)
        self.assertLikeFresh()
        project.replace("fee.c", "return 0", "return 1")
        self.assertSelects([])
        project.replace("tax.c", "+ 1", "+ 2")
        self.assertSelects(["tax"], "--no-build")
        self.assertRunFails(["tax"])

    def test_a_function_that_has_gone_leaves_nothing_behind(self):
        self.fees(files={"fee.c": "int spare(void) { return 0; }\nint fee(int x) { return 2; }\n"})
        self.update("fee.c", "int spare(void) { return 0; }\n", "")
        self.assertLikeFresh()
        self.project.replace("fee.c", "int fee", "// The fee.\nint fee")
        self.assertSelects([], "--no-build")

    def test_the_file_is_written_whole_before_it_is_mostly_waste(self):
        project = self.fees()
        counts = []
        for _ in range(8):
            self.update("fee.c", "int fee", "\nint fee")
            counts.append(len(rows_of(project, "functions")))
        self.assertEqual(counts[:2], [2, 3])
        self.assertIn(1, counts)
        self.assertLikeFresh()

    def test_a_test_that_comes_to_start_an_unchanged_program(self):
        project = self.fees()
        self.update(
            "fee_test.c",
            "int main(void) { return fee(1) != 2;",
            'int system(const char *);\nint main(void) { return !!system("./tax_test");',
        )
        self.assertLikeFresh()
        project.replace("tax.c", "+ 1", "+ 2")
        self.assertRunFails(["fee", "tax"])

    def test_a_new_entry_of_an_unchanged_program(self):
        project = self.fees()
        entry = "add_test(NAME again COMMAND tax_test)\nadd_test(NAME other"
        self.update("CMakeLists.txt", "add_test(NAME other", entry)
        project.replace("tax.c", "+ 1", "+ 2")
        self.assertRunFails(["again", "tax"])

    def test_a_library_that_changed_and_unchanged_programs_share(self):
        more = """
            add_library(rate SHARED rate.c)
            target_link_libraries(fee rate)
            target_link_libraries(tax rate)
        """
        files = {"rate.c": "int rate(void) { return 1; }\n"} | {
            f"{name}.c": f"int rate(void);\nint {name}(int x) {{ return x + rate(); }}\n"
            for name in ("fee", "tax")
        }
        project = self.fees(more, files)
        self.update("fee.c", "x + rate()", "x + 1")
        self.assertLikeFresh()
        project.replace("rate.c", "1", "2")
        self.assertRunFails(["tax"])

    def test_a_unit_that_comes_to_include_what_an_unread_one_does(self):
        files = {
            "twice.h": SHARED,
            "tax.c": '#include "twice.h"\nint tax(int x) { return twice(x); }\n',
        }
        project = self.fees(files=files)
        project.replace("fee.c", "all.h", "twice.h")
        self.update("fee.c", "x + 1", "twice(x)")
        self.assertLikeFresh()
        project.replace("twice.h", "2 *", "3 *")
        self.assertRunFails(["fee", "tax"])

    def test_a_function_that_moves_and_has_a_namesake_in_another_program(self):
        body = """
            foreach(name one two)
              add_executable(${name} main.c ${name}_a.c ${name}_b.c)
              add_test(NAME ${name} COMMAND ${name})
            endforeach()
        """
        work, nothing = "int work(void) { return 0; }\n", "\n"
        files = {"main.c": "int work(void);\nint main(void) { return work(); }\n"}
        for name in "one", "two":
            files |= {f"{name}_a.c": work, f"{name}_b.c": nothing}
        project = self.recorded(body, files)
        project.write({"two_a.c": nothing, "two_b.c": work})
        self.update("one_a.c", "int work", "\nint work")
        project.replace("two_b.c", "return 0", "return 1")
        self.assertRunFails(["two"])

    def test_a_function_that_overrides_a_weak_one_in_only_one_program(self):
        body = """
            add_executable(one one.c weak.c strong.c)
            add_executable(two two.c strong.c)
            add_test(NAME one COMMAND one)
            add_test(NAME two COMMAND two)
        """
        main = "int limit(int);\nint main(void) { return limit(1) != 2; }\n"
        files = {"one.c": main, "two.c": main} | {
            "weak.c": "__attribute__((weak)) int limit(int x) { return 1; }\n"
        }
        # With and without the weak one's control flow.
        for code in "return 2;", "if (x) return 2; return 3;":
            with self.subTest(code):
                strong = {"strong.c": f"int limit(int x) {{ {code} }}\n"}
                project = self.recorded(body, files | strong)
                project.replace("strong.c", "return 2", "return 4")
                self.assertSelects(["one", "two"], "--no-build")
                project.write(strong)
                self.update("one.c", "!= 2", "!= 1 + 1")
                project.replace("strong.c", "return 2", "return 4")
                self.assertRunFails(["one", "two"])

    def test_a_carried_test_keeps_the_copy_of_a_program_that_changes_later(self):
        body = """
            foreach(name one two three)
              add_executable(${name} ${name}.cpp)
              add_test(NAME ${name} COMMAND ${name})
            endforeach()
        """
        project = self.recorded(body, TWO_COPIES, languages="CXX")
        self.update("both.h", "inline int", "// Both have it.\ninline int")
        self.update("one.cpp", "both(0)", "0")
        project.replace("both.h", "return x", "return x + 1")
        self.assertRunFails(["two"])
