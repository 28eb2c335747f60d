#pragma once

namespace booking {

class BaggagePolicy {
public:
  explicit BaggagePolicy(int FreeKilos = 23) : FreeKilos(FreeKilos) {}
  /// In cents.
  int fee(int Kilos) const;

private:
  int FreeKilos;
};

} // namespace booking
