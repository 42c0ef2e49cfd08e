// Take 1 to 3 stones; the last one wins. It changes in place, and its moves are objects.

export const turn = ({ side }) => side;
export const moves = ({ stones }) => [1, 2, 3].filter((take) => take <= stones).map((take) => ({ take }));
export const writeMove = (_, { take }) => `take-${take}`;
export const outcome = ({ stones, side }) => (stones === 0 ? 1 - side : undefined);

export function play(state, { take }) {
  if (state.stones === 13 && state.isFaulty) throw new RangeError('unlucky');
  state.stones -= take;
  state.side = 1 - state.side;
}
