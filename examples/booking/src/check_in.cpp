#include "check_in.h"

namespace booking {

std::string BoardingPass::text() const {
  return Name + " " + FlightNumber + " " + Seat;
}

std::optional<BoardingPass>
CheckInDesk::checkIn(const Booking &Party, const std::string &Name, int Time) {
  constexpr int ClosingMinutes = 40;
  const Passenger *Traveller = Party.find(Name);
  const Flight *Leg = Today.find(Party.flightNumber());
  if (!Traveller || !Leg || Time > Leg->Departure - ClosingMinutes)
    return std::nullopt;
  BoardingPass Pass{Traveller->Name, Leg->Number, Seats.assign()};
  if (Pass.Seat.empty())
    return std::nullopt;
  return Pass;
}

} // namespace booking
