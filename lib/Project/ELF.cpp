#include "ELF.h"
#include "RunPath.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/Binary.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Path.h"

using namespace llvm::ELF;
using namespace llvm::object;

namespace impact {

using NativeObject = ELF64LEObjectFile;
using NativeFile = ELFFile<ELF64LE>;

static Error notNative() { return makeError("not a 64-bit ELF file"); }

/// Calls \p Visit with the number, the entry and the name of each symbol that
/// is \p Wanted in the table of type \p Type.
static Error forEachSymbol(
    const NativeFile &File, unsigned Type,
    function_ref<bool(const ELF64LE::Sym &)> Wanted,
    function_ref<void(size_t, const ELF64LE::Sym &, StringRef)> Visit) {
  auto Sections = File.sections();
  if (!Sections)
    return Sections.takeError();
  const auto *Table =
      std::ranges::find(*Sections, Type, &ELF64LE::Shdr::sh_type);
  if (Table == Sections->end())
    return Error::success();
  StringRef Strings;
  if (Error Failure = File.getStringTableForSymtab(*Table).moveInto(Strings))
    return Failure;
  auto Symbols = File.symbols(Table);
  if (!Symbols)
    return Symbols.takeError();
  for (auto [Number, Entry] : llvm::enumerate(*Symbols)) {
    if (!Wanted(Entry))
      continue;
    Expected<StringRef> Name = Entry.getName(Strings);
    if (!Name)
      return Name.takeError();
    Visit(Number, Entry, *Name);
  }
  return Error::success();
}

static bool isExternal(const ELF64LE::Sym &Entry) { return Entry.isExternal(); }

static Error readSegments(const NativeFile &File, LinkedShape &Shape) {
  auto Segments = File.program_headers();
  if (!Segments)
    return Segments.takeError();
  for (const ELF64LE::Phdr &Segment : *Segments) {
    if (Segment.p_type == PT_GNU_STACK)
      Shape.Traits.push_back("stack=" + llvm::utostr(Segment.p_flags) + "," +
                             llvm::utostr(Segment.p_memsz));
    if (Segment.p_type != PT_INTERP)
      continue;
    auto Bytes = File.getSegmentContents(Segment);
    if (!Bytes)
      return Bytes.takeError();
    Shape.Traits.push_back("interpreter=" +
                           llvm::toStringRef(*Bytes).rtrim('\0').str());
  }
  return Error::success();
}

/// Whether an entry of the dynamic section only says where a table or a
/// function is, or how large.
static bool isLayout(uint64_t Tag) {
  static constexpr uint64_t Tags[] = {
      DT_NULL,       DT_PLTRELSZ,     DT_PLTGOT,       DT_HASH,
      DT_STRTAB,     DT_SYMTAB,       DT_RELA,         DT_RELASZ,
      DT_RELAENT,    DT_STRSZ,        DT_SYMENT,       DT_INIT,
      DT_FINI,       DT_REL,          DT_RELSZ,        DT_RELENT,
      DT_PLTREL,     DT_DEBUG,        DT_JMPREL,       DT_INIT_ARRAY,
      DT_FINI_ARRAY, DT_INIT_ARRAYSZ, DT_FINI_ARRAYSZ, DT_PREINIT_ARRAY,
      DT_RELR,       DT_RELRSZ,       DT_RELRENT,      DT_GNU_HASH,
      DT_RELACOUNT,  DT_RELCOUNT,     DT_VERSYM,       DT_VERDEF,
      DT_VERDEFNUM,  DT_VERNEED,      DT_VERNEEDNUM,   DT_TLSDESC_PLT,
      DT_TLSDESC_GOT};
  return llvm::is_contained(Tags, Tag);
}

static Error readDynamicSection(const NativeFile &File, LinkedShape &Shape) {
  auto Sections = File.sections();
  if (!Sections)
    return Sections.takeError();
  if (Sections->empty())
    return makeError("it has no table of sections");
  const auto *Section =
      std::ranges::find(*Sections, SHT_DYNAMIC, &ELF64LE::Shdr::sh_type);
  if (Section == Sections->end())
    return Error::success();
  StringRef Strings;
  if (Error Failure = File.getLinkAsStrtab(*Section).moveInto(Strings))
    return Failure;
  auto Entries = File.dynamicEntries();
  if (!Entries)
    return Entries.takeError();
  for (const ELF64LE::Dyn &Entry : *Entries) {
    uint64_t Tag = Entry.getTag();
    auto Text = [&] {
      return Strings.substr(Entry.getVal()).split('\0').first;
    };
    if (Tag == DT_NEEDED) {
      Shape.Needed.emplace_back(Text());
    } else if (Tag == DT_SONAME) {
      Shape.Traits.push_back("soname=" + Text().str());
    } else if (Tag == DT_RPATH || Tag == DT_RUNPATH) {
      appendFolders(Text(), Shape.RunPath);
      // Only DT_RPATH, the older form, also serves the libraries that are
      // loaded.
      if (Tag == DT_RPATH && !Shape.RunPath.empty())
        Shape.Traits.emplace_back("run path=inherited");
    } else if (!isLayout(Tag)) {
      Shape.Traits.push_back("dynamic entry " + llvm::utohexstr(Tag) + "=" +
                             llvm::utohexstr(Entry.getVal()));
    }
  }
  return Error::success();
}

static Error readDynamicNames(const NativeObject &Object, LinkedShape &Shape) {
  std::vector<VersionEntry> Versions;
  if (Error Failure = Object.readDynsymVersions().moveInto(Versions))
    return Failure;
  bool IsLibrary = llvm::any_of(Shape.Traits, [](StringRef Trait) {
    return Trait.starts_with("soname=");
  });
  return forEachSymbol(
      Object.getELFFile(), SHT_DYNSYM, isExternal,
      [&](size_t Number, const ELF64LE::Sym &Entry, StringRef Name) {
        // The versions leave out the first symbol, which is null.
        VersionEntry Version = Number - 1 < Versions.size()
                                   ? Versions[Number - 1]
                                   : VersionEntry();
        bool IsVersioned = !Version.Name.empty();
        std::string Full =
            IsVersioned ? (Name + "@" + Version.Name).str() : Name.str();
        // A program defines its copy of a library's variable.
        bool IsCopy = !IsLibrary && IsVersioned && !Version.IsVerDef;
        if (Entry.isUndefined() || IsCopy) {
          (Entry.getBinding() == STB_WEAK ? Shape.WeakUndefined
                                          : Shape.Undefined)
              .push_back(Full);
          return;
        }
        auto &Names = Entry.getBinding() == STB_GLOBAL ? Shape.Exported
                                                       : Shape.WeakExported;
        Names.push_back(Full);
        Names.emplace_back(Name);
      });
}

Expected<LinkedShape> shapeOf(const Binary &File) {
  const auto *Object = llvm::dyn_cast<NativeObject>(&File);
  if (!Object)
    return notNative();
  const NativeFile &Contents = Object->getELFFile();
  LinkedShape Shape;
  if (Error Failure = readSegments(Contents, Shape))
    return Failure;
  if (Error Failure = readDynamicSection(Contents, Shape))
    return Failure;
  if (Error Failure = readDynamicNames(*Object, Shape))
    return Failure;
  if (Error Failure = forEachSymbol(
          Contents, SHT_SYMTAB,
          [](const ELF64LE::Sym &Entry) { return Entry.getType() == STT_FILE; },
          [&](size_t, const ELF64LE::Sym &, StringRef Name) {
            if (!Name.empty())
              Shape.Sources.emplace_back(llvm::sys::path::filename(Name));
          }))
    return Failure;
  for (auto *Names : {&Shape.Traits, &Shape.Undefined, &Shape.WeakUndefined,
                      &Shape.Exported, &Shape.WeakExported})
    sortUnique(*Names);
  llvm::sort(Shape.Sources);
  return Shape;
}

Expected<ObjectNames> namesOf(const Binary &Object) {
  const auto *Native = llvm::dyn_cast<NativeObject>(&Object);
  if (!Native)
    return notNative();
  ObjectNames Names;
  if (Error Failure =
          forEachSymbol(Native->getELFFile(), SHT_SYMTAB, isExternal,
                        [&](size_t, const ELF64LE::Sym &Entry, StringRef Name) {
                          (Entry.isDefined()                ? Names.Defines
                           : Entry.getBinding() == STB_WEAK ? Names.WeakNeeds
                                                            : Names.Needs)
                              .push_back(digestOf(Name));
                        }))
    return Failure;
  for (auto *Digests : {&Names.Defines, &Names.Needs, &Names.WeakNeeds})
    sortUnique(*Digests);
  return Names;
}

} // namespace impact
