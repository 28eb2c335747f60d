"""audit tries faults in a copy, and counts what became of each."""

import signal
import subprocess

import shop
from project import TOOL, ProjectTest, wait_until

ORDERS = ["declared", "random", "quickest first", "paper", "refined"]

# `sly` reads a file that the settings wrongly tell selection to ignore. A patch
# makes `fickle` pass every other time.
ODD_TESTS = """
add_test(sly grep -q yes ${CMAKE_SOURCE_DIR}/answer.txt)
add_test(fickle sh ${CMAKE_SOURCE_DIR}/fickle.sh ${OUTSIDE})
add_test(broken false)
"""
ODD_SCRIPTS = {
    ".clang-impact": "ignore: [answer.txt]\n",
    "answer.txt": "yes\n",
    "fickle.sh": "exit 0\n",
}
FICKLE = 'rm "$1/toggle" && exit 0; touch "$1/toggle"; exit 1'


def write_patches(project, edits):
    """A patch for each (file, old, new), in a folder that it returns."""
    for name, edit in edits.items():
        project.replace(*edit)
        (project.outside / "patches").mkdir(exist_ok=True)
        (project.outside / "patches" / name).write_text(project.git("diff"))
        project.git("checkout", ".")
    return project.outside / "patches"


def results(audit):
    return {fault["name"]: fault["result"] for fault in audit["faults"]}


class Seeding(ProjectTest):
    files = shop.FILES

    def audit(self, *words):
        return self.project.json("audit", "--faults", "4", *words)

    def test_it_goes_on_until_enough_faults_are_detected(self):
        audit = self.audit()
        detected = [fault for fault in audit["faults"] if "orders" in fault]
        self.assertEqual((audit["detected"], len(detected)), (4, 4))
        self.assertEqual(audit["missed"], 0)
        orders = {order["name"]: order for order in audit["orders"]}
        self.assertEqual(list(orders), ORDERS)
        self.assertEqual(orders["refined"]["first_fails"], 1)
        self.assertLess(audit["selected"], 1)
        self.assertEqual(self.project.git("status", "--porcelain"), "")

    def test_a_seed_decides_the_faults(self):
        first = list(results(self.audit()))
        self.assertEqual(list(results(self.audit("-p", "build-other"))), first)
        self.assertNotEqual(list(results(self.audit("--seed", "2"))), first)

    def test_the_copy_of_another_audit_is_no_part_of_the_project(self):
        self.audit()
        self.audit("-p", "build-second")
        self.assertNotIn("afresh", self.project.impact("audit", "--faults=1").stderr)

    def test_harmless_hunks_select_more_and_break_nothing(self):
        alone, hidden = self.audit(), self.audit("--hunks", "3")
        self.assertEqual(results(hidden), results(alone))
        self.assertGreater(hidden["selected"], alone["selected"])

    def test_faults_stay_in_the_files_that_are_named(self):
        done = self.project.impact("audit", "--in", "*.h", "--format", "json")
        self.assertIn('"src/rates.h:1: `20` became `(20) + 1`"', done.stdout)
        self.assertNotIn("price.c", done.stdout)
        self.assertIn("no more places for faults", done.stderr)

    def test_the_table(self):
        lines = self.project.impact("audit", "--faults", "4").stdout.splitlines()
        self.assertRegex(lines[0], "missed no failure of 4 detected faults")
        self.assertEqual([line[:15].strip() for line in lines[4:9]], ORDERS)
        self.assertLessEqual(max(map(len, lines)), 80)

    def test_it_starts_afresh_when_the_project_has_changed(self):
        self.audit()
        self.project.replace("src/rates.h", "= 20", "= 10 + 10")
        done = self.project.impact("audit", "--in", "*.h", "--format", "json")
        self.assertIn("starts afresh", done.stderr)
        self.assertIn("`10 + 10` became", done.stdout)

    def test_bad_input_is_refused_before_anything_is_built(self):
        project = self.project
        patches = write_patches(project, {"a.diff": ("src/rates.h", "20", "21")})
        shop.break_tax(project)
        for words, message in (
            (["--patches", patches], "a.diff:.*applied already"),
            (["--patches", "src"], r"no \*.patch"),
            (["--patches", patches, "--faults", "2"], "no --faults"),
            (["--hunks", "0"], "from 1 up"),
            (["--in", "nowhere/*"], "--in matches no file"),
        ):
            with self.subTest(words):
                done = project.impact("audit", "-p", "build-bad", *words, status=2)
                self.assertRegex(done.stderr, message)
                self.assertFalse((project.root / "build-bad").exists())


class Patches(ProjectTest):
    def project_with(self, files, cmake):
        project = self.scratch(shop.FILES | files)
        shop.append(project, "CMakeLists.txt", f"set(OUTSIDE {project.outside})")
        shop.append(project, "CMakeLists.txt", cmake)
        project.commit()
        return project

    def test_each_end_of_a_fault_is_told_apart(self):
        project = self.project_with(ODD_SCRIPTS, ODD_TESTS)
        tax = ("src/price.c", "return net")
        patches = write_patches(
            project,
            {
                "crash.patch": (*tax, "return *(volatile int *)0 + net"),
                "flaky.patch": ("fickle.sh", "exit 0", FICKLE),
                "hang.patch": (*tax, "for (;;) ; return net"),
                "harmless.patch": (*tax, "return 0 + net"),
                "syntax.patch": (*tax, "return return"),
                "unseen.patch": ("answer.txt", "yes", "no"),
            },
        )
        audit = project.json("audit", "--patches", patches, status=1)
        self.assertEqual(
            list(results(audit).values()),
            ["crashed", "undetected", "hung", "undetected", "not-compiled", "failed"],
        )
        self.assertEqual(audit["unreliable"], ["broken"])
        self.assertEqual(audit["faults"][1]["flaky"], ["fickle"])
        self.assertEqual((audit["missed"], audit["faults"][5]["missed"]), (1, ["sly"]))
        table = project.impact("audit", "--patches", patches, status=1).stdout
        self.assertIn("unseen.patch\n    MISSED: sly\n", table)

    def test_a_killed_audit_goes_on_without_its_fault(self):
        step = "add_test(step sh ${CMAKE_SOURCE_DIR}/step.sh ${OUTSIDE})"
        project = self.project_with({"step.sh": ": run\n"}, step)
        hold = 'touch "$1/held"; while [ -e "$1/hold" ]; do sleep 0.05; done'
        patches = write_patches(
            project,
            {
                "1.patch": ("step.sh", ": run", 'echo >> "$1/first"; false'),
                "2.patch": ("step.sh", ": run", f"{hold}; false"),
            },
        )
        project.write({"../hold": ""})
        command = [TOOL, "audit", "--patches", patches]
        with subprocess.Popen(
            command,
            cwd=project.root,
            env=project.environment,
            stderr=subprocess.DEVNULL,
        ) as audit:
            wait_until((project.outside / "held").exists)
            audit.send_signal(signal.SIGKILL)
        runs = project.read("../first")
        project.write({"../hold": None})
        project.write({"../patches/2.patch": None})
        write_patches(project, {"3.patch": ("src/rates.h", "20", "10 + 10")})
        self.assertEqual(
            results(project.json("audit", "--patches", patches)),
            {"1.patch": "failed", "3.patch": "undetected"},
        )
        self.assertEqual(project.read("../first"), runs)

    def test_no_fault_is_written_through_a_link(self):
        project = self.project_with({}, "")
        project.run("mv", "src", project.outside / "shared")
        (project.root / "src").symlink_to(project.outside / "shared")
        before = project.read("src/price.c")
        self.assertIn("no file", project.impact("audit", status=2).stderr)
        self.assertEqual(project.read("src/price.c"), before)
