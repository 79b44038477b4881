// usage: processors TRIPLE PROCESSOR...
// Prints those processors and the back end's features, each with the features that it implies directly.
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>

#include <cstdio>

static void print(const char *kind, const char *name, const llvm::FeatureBitset &implied,
                  const llvm::MCSubtargetInfo &info) {
  std::printf("%s %s", kind, name);
  for (const auto &feature : info.getAllProcessorFeatures())
    if (implied.test(feature.Value))
      std::printf(" %s", feature.Key);
  std::puts("");
}

int main(int argc, char **argv) {
  llvm::InitializeAllTargetInfos();
  llvm::InitializeAllTargetMCs();
  const llvm::Triple triple(argv[1]);
  std::string error;
  const llvm::Target *target = llvm::TargetRegistry::lookupTarget(triple, error);
  const auto info_of = [&](const char *name) { return target->createMCSubtargetInfo(triple, name, ""); };
  const llvm::MCSubtargetInfo &info = *info_of("");
  for (int i = 2; i < argc; i++) {
    const llvm::MCSubtargetInfo *named = info_of(argv[i]); // this resolves a second name
    for (const auto &processor : info.getAllProcessorDescriptions())
      if (named->getCPU() == processor.Key)
        print("processor", argv[i], processor.Implies.getAsBitset(), info);
  }
  for (const auto &feature : info.getAllProcessorFeatures())
    if (*feature.Key)
      print("feature", feature.Key, feature.Implies.getAsBitset(), info);
}
