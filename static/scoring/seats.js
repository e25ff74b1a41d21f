// Names the sides and orders the seats. A test checks that scorekeeper/game/table.py agrees.

export function namesOf(sides) {
  return sides.map(({ players, name }, index) => {
    const given = players.filter(Boolean);
    const missing = players.length - given.length;
    if (missing && given.length) given.push(missing === 1 ? "partner" : "partners");
    const alone = players.length === 1;
    const numbered = `${alone ? "Player" : "Side"} ${index + 1}`;
    const unnamed = sides.length === 2 && !alone ? ["Us", "Them"][index] : numbered;
    return name || given.join(" & ") || unnamed;
  });
}

/** Returns each seat as [side, player's name], in order round the table to the left. */
export function seatsOf(sides) {
  const length = Math.max(1, ...sides.map(({ players }) => players.length));
  const seatAt = (place) => (each, side) =>
    place < Math.max(each.players.length, 1) ? [[side, each.players[place] ?? ""]] : [];
  return Array.from({ length }, (_, place) => sides.flatMap(seatAt(place))).flat();
}

/** Returns each round's dealer, from round 1. The deal skips a side that has left. */
export function dealersOf({ sides, first_dealer, left_after }, length) {
  const seats = seatsOf(sides);
  let turn = first_dealer;
  return Array.from({ length }, (_, index) => {
    while (index >= (left_after?.[seats[turn % seats.length][0]] ?? Infinity)) turn += 1;
    return seats[turn++ % seats.length];
  });
}

/** Returns the CSS classes that fit these names across a phone, as web/name_room.py does. */
export function nameRoom(names) {
  const isLong = names.some((name) => [...name].length > 24);
  const isWide = isLong || /\S{11}/u.test(names.join(" "));
  const threeFit = !isWide && [...names.join("")].length <= 18;
  const facing = names.length === 2 && isWide;
  const crowded = names.length > 3 || (names.length === 3 && !threeFit);
  return [isLong && "long", facing && "facing", crowded && "crowded"].filter(Boolean);
}
