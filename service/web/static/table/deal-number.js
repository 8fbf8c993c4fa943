// What a page calls a deal.

/** @import { View } from "triomphe-api" */

/**
 * In duplicate it is the deal's board, so that a redeal at one table does not set it apart.
 * @param {Pick<View, "boards">} view
 * @param {number} number The deal's number in this game's log.
 */
export const dealNumber = (view, number) => view.boards?.[number - 1] ?? number;
