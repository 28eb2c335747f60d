#include "baggage.h"

namespace booking {

int BaggagePolicy::fee(int Kilos) const {
  constexpr int PerKilo = 1200;
  int Excess = Kilos - FreeKilos;
  return Excess > 0 ? Excess * PerKilo : 0;
}

} // namespace booking
