"""One invented board in both formats, and ways to spoil it.

South declares four spades. West leads, and after three tricks, won by West, North and South,
South claims ten in all.
"""

DEAL = "N:Q84.K73.AJ52.964 752.JT96.Q94.QJ3 AKJT9.A42.K63.82 63.Q85.T87.AKT75"

PBN = f"""\
[Event "Café night"]
[Board "7"]
[Dealer "S"]
[Deal "{DEAL}"]
[Declarer "S"]
[Contract "4S"]
[Result "10"]
[Auction "S"]
1S Pass 2S Pass
4S AP
[Play "W"]
CA C4 C3 C2
DT DA D4 D3
S3 S4 S2 ST
*
"""

LIN = """\
vg|Café night,Final,I,7,8,Hosts,0,Guests,0|
rs|4SS=,,,|
qx|o7|st||md|1SAKJT9HA42DK63C82,S63HQ85DT87CAKT75,SQ84HK73DAJ52C964,S752HJT96DQ94CQJ3|sv|b|
mb|1S|mb|p|mb|2S|mb|p|mb|4S|mb|p|mb|p|mb|p|
pc|cA|pc|c4|pc|c3|pc|c2|pg||
pc|dT|pc|dA|pc|d4|pc|d3|pg||
pc|s4|pc|s2|pc|sT|pc|s3|pg||
mc|10|pg||
"""

NORTH, EAST, SOUTH, WEST = range(4)


def changed(text, *replacements):
    """`changed(PBN, old, new, old, new)`, failing if an `old` is not there."""
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new, 1)
    return text


# The same board to its end: the declarer's side takes nine tricks.
PLAYED_OUT = changed(
    PBN,
    "*\n",
    """\
S6 S8 S5 SA
C5 SQ S7 SK
H5 HK H6 H2
H8 H3 H9 HA
HQ H7 HT H4
CK C6 CJ C8
CT C9 CQ S9
D7 D2 D9 DK
D8 DJ DQ D6
C7 D5 HJ SJ
""",
    '"10"',
    '"9"',
)
