"""Clang writes an unreadable mapping for a body that includes a system header."""

from tiny import TinyTest

BODY = """
    add_executable(t t.c)
    target_include_directories(t SYSTEM PRIVATE system)
    add_test(NAME calls COMMAND t x)
    add_test(NAME apart COMMAND t)
"""
FILES = {
    "system/step.inc": "result += 2;\n",
    "t.c": """
        static int work(void) {
          int result = 40;
        #include <step.inc>
          return result;
        }
        int main(int count, char **words) {
          if (count > 1)
            return work() != 42;
          return 0;
        }
    """,
}


class BrokenMappings(TinyTest):
    def test_such_a_function_counts_through_its_callers(self):
        self.recorded(BODY, FILES).replace("t.c", "40", "41")
        self.assertRunFails(["calls"])
