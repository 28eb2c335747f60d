// Stands in front of a plugin, and loads it only into a program that has the
// Clang which it was built against. In any other, it would bring a second LLVM
// along and crash before it could say why.
//
// IMPACT_PLUGIN is the plugin's file, beside this one. IMPACT_CLANG is the name
// of Clang's library. If IMPACT_ESSENTIAL, the program cannot do without it.

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void complain(const char *Why) {
  fprintf(stderr, "%s: %s: clang-impact's plugin is not loaded: %s\n",
          program_invocation_short_name, IMPACT_ESSENTIAL ? "error" : "warning",
          Why);
  if (IMPACT_ESSENTIAL)
    _exit(1);
}

__attribute__((constructor)) static void loadPlugin(void) {
  if (!dlopen(IMPACT_CLANG, RTLD_LAZY | RTLD_NOLOAD)) {
    complain("it is for LLVM " IMPACT_LLVM
             ", and this program does not use " IMPACT_CLANG
             "; run " IMPACT_HOST "-" IMPACT_LLVM
             ", or build clang-impact against this program's LLVM");
    return;
  }
  Dl_info Self;
  dladdr((void *)loadPlugin, &Self);
  const char *Slash = strrchr(Self.dli_fname, '/');
  char Path[PATH_MAX];
  snprintf(Path, sizeof Path, "%.*s" IMPACT_PLUGIN,
           Slash ? (int)(Slash + 1 - Self.dli_fname) : 0, Self.dli_fname);
  if (!dlopen(Path, RTLD_LAZY))
    complain(dlerror());
}
