"""The refined model mends each of the paper's shortcomings, here in plain C."""

import shop

CHAIN = {
    "src/chain.c": """
        int leaf(int n) { return n; }
        int parent(int n) { return n > 0 ? leaf(n) : 0; }
        int grandparent(int n) { return n > 0 ? parent(n) : 0; }
        int stranger(int n) { return n; }
    """,
    "test/chain.c": """
        int leaf(int), parent(int), grandparent(int), stranger(int);

        int main(int count, char **words) {
          char name = words[1][0];
          return (name == 'l'   ? leaf
                  : name == 'p' ? parent
                  : name == 'g' ? grandparent
                                : stranger)(0);
        }
    """,
    "CMakeLists.txt": shop.FILES["CMakeLists.txt"]
    + """
        add_executable(chain src/chain.c test/chain.c)
        foreach(name stranger grandparent parent leaf)
          add_test(NAME ${name} COMMAND chain ${name})
        endforeach()
    """,
    ".clang-impact": "catalog: costs.csv\n",
    "costs.csv": "test,value,run_cost\n*,1,1s\n",
}


class Refined(shop.RecordedShopTest):
    files = shop.FILES | CHAIN

    def levels(self, level, *words):
        """By name, in the order of the ranking."""
        tests = self.project.json("rank", *words)["tests"]
        return {test["name"]: test[level] for test in tests}

    def reaching(self, *words):
        levels = self.levels("explicit", *words)
        return {name: level for name, level in levels.items() if level}

    def test_it_is_the_default(self):
        self.assertEqual(self.project.json("rank")["model"], "refined")
        self.project.write({".clang-impact": "model: paper"})
        self.assertEqual(self.project.json("rank")["model"], "paper")
        ranking = self.project.json("rank", "--model", "refined")
        self.assertEqual((ranking["model"], ranking["lambda"]), ("refined", 1))

    def test_a_constant_counts_and_a_comment_does_not(self):
        shop.break_tax(self.project)
        self.project.replace("src/post.c", "/ 500;", "/ 500; // By weight.")
        self.assertEqual(self.reaching(), {"tax": 1})
        self.assertEqual(list(self.reaching("--model", "paper")), ["postage"])

    def test_added_code_weighs_by_its_size(self):
        self.project.replace("src/price.c", "  return net", "  net++;\n  return net")
        added = "  grams++;\n" * 3
        self.project.replace("src/post.c", "  return 3", added + "  return 3")
        self.assertEqual(self.reaching(), {"postage": 0.75, "tax": 0.25})

    def test_the_implicit_level_falls_with_distance(self):
        self.project.replace(
            "src/chain.c", "leaf(int n) { return n", "leaf(int n) { return -n"
        )
        levels = self.levels("implicit")
        self.assertEqual(list(levels)[:3], ["leaf", "parent", "grandparent"])
        self.assertAlmostEqual(levels["parent"], 2 * levels["grandparent"])
        self.assertEqual(levels["stranger"], 0)

    def test_changed_test_code_is_a_place_too(self):
        self.project.replace("test/check.c", "discount(10)", "discount(11)")
        shop.break_tax(self.project)
        self.assertEqual(self.reaching()["discount"], 0.5)

    def test_the_change_that_is_named_is_scored_after_an_update(self):
        shop.reword_discount(self.project)
        self.project.impact("run", "--update")
        self.assertEqual(self.reaching(), {})
        self.assertEqual(self.reaching("--base", "HEAD"), {"discount": 1})

    def test_a_test_that_failed_comes_first_until_it_passes(self):
        shop.break_postage(self.project)
        self.project.replace(
            "src/price.c", "  return net", "  ;\n  net++;\n  return net"
        )
        self.assertEqual(list(self.reaching()), ["tax", "postage"])
        self.project.impact("run", status=1)
        self.assertEqual(list(self.reaching()), ["postage", "tax"])
        explanation = self.project.impact("explain", "postage").stdout
        self.assertIn("it failed when it last ran", explanation)
        self.project.replace("src/post.c", "4 + grams", "2 + 1 + grams")
        self.project.impact("run")
        self.assertEqual(list(self.reaching()), ["tax", "postage"])

    def test_a_new_test_comes_first(self):
        shop.break_tax(self.project)
        shop.break_postage(self.project)
        shop.append(self.project, "CMakeLists.txt", "add_test(new check version)")
        self.assertEqual(next(iter(self.reaching())), "new")
