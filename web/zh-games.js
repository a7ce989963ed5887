// The catalogue and the examples in Chinese, under their English. Model-translated.

/** @type {Record<string, string>} */
export const GAMES = {
  // Options
  Size: '棋盘大小',
  Rules: '规则',
  Plus: '加分点',
  Minus: '减分点',
  'Tie first': '出价相同时的先手',
  Target: '提子目标',
  'Main time': '总用时',
  'Seconds per point': '每目秒数',
  Decks: '牌的副数',
  Teams: '队伍',
  Alliance: '同盟方式',
  Suicide: '自杀',
  'Team size': '每队人数',
  'Out of turn': '次序错误',
  Blind: '下盲棋的一方',
  'Illegal limit': '违规上限',
  Feedback: '裁判的回答',
  Atari: '打吃提示',
  'Corner bonus': '四角奖励',
  'Centre bonus': '天元奖励',
  'Centre needs corners': '天元奖励须占四角',
  Seki: '双活',
  Hole: '黑洞',
  'Swap first': '先手方换位',
  'Swap second': '后手方换位',
  yes: '是',
  no: '否',
  none: '无',
  both: '双方',
  left: '左',
  right: '右',
  random: '随机',
  chinese: '中国规则',
  japanese: '日本规则',
  korean: '韩国规则',
  'New Zealand': '新西兰规则',
  Ing: '应氏规则',
  'AGA with button': 'AGA 规则（先虚手得半目）',
  'Stone scoring': '明清规则（还棋头）',
  'Ancient territory': '唐宋规则',
  count: '计目',
  void: '不计',
  score: '共享得分',
  chains: '棋子相连',
  penalty: '罚分',
  refuse: '拒绝',
  reason: '说明原因',
  plain: '不说原因',
  victim: '仅被提的一方',
  'the board: 2 to 25, or a rectangle as 7x11': '2 到 25 路，或 7x11 这样的长方形',
  'the points that White adds': '加给白方的目数',
  'the points that White adds; unless chosen, 0 in a set position':
    '加给白方的目数；摆好的局面若不指定则为 0',
  'chinese, japanese, korean, aga, new-zealand, tromp-taylor, ing, aga-button, stone-scoring or ancient-territory':
    '中国、日本、韩国、AGA、新西兰、Tromp-Taylor、应氏、先虚手得半目的 AGA、明清或唐宋规则',
  'the stack: a list as 3,2.5,1, a range as 20..0.5 or 20..1:1, or none':
    '列表如 3,2.5,1，范围如 20..0.5 或 20..1:1，或 none',
  'an odd size; only 17 has set-up stones': '奇数路；只有 17 路有座子',
  'the board; only 19 has set-up stones': '只有 19 路有座子',
  'for owning all four 1-1 points': '占有四个一一位的奖励',
  'for owning the centre point': '占有天元的奖励',
  'whether the centre pays only the owner of the four corners':
    '是否只有占了四角的一方才得天元奖励',
  'count, or void to give nothing for a group that touches a neutral point':
    '选“不计”时，挨着公气的棋不得目',
  'the points that gain 5; by default none but on 11x11': '得 5 目的点；默认只有 11 路才有',
  'the points that lose 5; by default none but on 11x11': '扣 5 目的点；默认只有 11 路才有',
  'who starts after two tied bids: random, B or W': '两次出价都相同时由谁先下',
  'how many stones to capture, in all': '一共要提多少子',
  'whether passing is allowed': '是否允许停一手',
  "each player's seconds, in all": '每方的总秒数',
  'how many unused seconds score a point': '剩余多少秒折合一目',
  'how many decks of 32 cards make a pile': '每人的牌堆用几副牌（每副 32 张）',
  '2 to 6, who take B W R G Y P in turn': '2 到 6 人，依次执黑、白、红、绿、黄、紫（B W R G Y P）',
  'fixed teams, such as B+R,W+G': '固定的队伍，如 B+R,W+G',
  'what allies share: score, or chains as well': '盟友只共享得分，还是棋子也相连',
  'whether a chain may kill itself': '是否允许棋串自杀',
  'the players on each side: 2 to 8': '每方 2 到 8 人',
  "penalty (the wrong partner's move stands and costs 3 points) or refuse":
    '罚分（错序的一手有效，罚 3 目）或拒绝',
  'who cannot see the board: both, B or W': '谁看不到棋盘',
  'which illegal move loses the game; 0 for no limit': '第几次违规判负；0 表示不限',
  'reason (occupied, suicide or ko) or plain (illegal)':
    '说明原因（已有子、禁入点或劫），或只说不合法',
  'who hears which stones were captured: both or victim': '谁能得知哪些子被提',
  'whether the referee calls atari': '裁判是否宣布打吃',
  'the hole: points or rectangles, with commas': '用逗号分隔的点或矩形',
  'the wings where the first player swaps horse and elephant: none, left, right or both':
    '先手方在哪一翼互换马和象',
  'the same for the second player, whose left is file i': '后手方同上，其左侧为 i 线',

  // The Go family
  Go: '围棋',
  'Coupon Go': '目数券围棋',
  'Tibetan Go': '藏棋',
  'Sunjang baduk': '巡将围棋',
  Batoo: 'Batoo 围斗',
  'Capture Go': '吃子棋',
  'Time is money': '时间就是金钱',
  'Card Go': '卡牌围棋',
  Cardie: '卡牌骰子围棋',
  'Multi-player Go': '多人围棋',
  'Paper Go': '纸笔围棋',
  Rengo: '联棋',
  'Blind Go': '盲棋',
  'One-colour Go': '一色棋',
  'Phantom Go': '幻影围棋',
  'Go, under any of the usual rules': '围棋，可选各种常用规则',
  'Coupon Go: a turn is a move, or the top coupon of a stack; played for points':
    '每一手可以落子，也可以取最上面的目数券；以目数论高下',
  'Tibetan Go: set-up stones, no immediate recapture, bonuses for corners and centre':
    '有座子，不能立即回提，占四角和天元有奖励',
  'Sunjang baduk: set-up stones, and only empty points count once inner stones are lifted':
    '有座子，拿掉内部的棋子后只数空',
  'Batoo: secret bases, a bid for the first move, marked points and one hidden stone':
    '秘密基地、竞价先手、加减分点和一颗隐藏子',
  'Capture Go: the first to capture wins': '先提子者胜',
  'Go in which the time left on the clock scores points': '剩余时间可以折成目数的围棋',
  'Card Go: each turn builds the shape on a drawn card': '每一手摆出所抽牌上的棋形',
  'Card Go with a choice: draw a card, or roll a die for up to five stones':
    '可以抽牌，也可以掷骰子，最多连下五子',
  'Go for up to six colours, alone or in teams': '最多六色，可各自为战或组队',
  'Paper-and-pencil Go: surrounded stones are marked, never erased':
    '被围住的棋子只作标记，从不擦去',
  'Rengo and pair Go: partners take turns and may not confer': '队友轮流落子，不得商量',
  'Blind Go: the moves are heard, but the board is not seen': '只听着法，不看棋盘',
  'One-colour Go: every stone looks white': '所有棋子都是白色',
  'Phantom Go: each player sees only their own stones': '每人只看得到自己的棋子',

  // The board games
  'Chinese chess: mate the general in his palace': '中国象棋：将死九宫中的将帅',
  'Perpetual check and perpetual chase lose, by the Asian rules.':
    '长将、长捉判负，依亚洲象棋规则。',
  'Korean chess: no river, far-ranging elephants, passing, and a count of points':
    '没有河界，象走得更远，可以停着，可按子力计分',
  'Repetition and the move limit are settled by the count, like facing generals and two passes.':
    '重复局面和步数已满都按子力计分，将帅对面和双方停着也是如此。',
  "Xiangqi in which a side's last soldier may run two points, forward or sideways":
    '一方只剩一个兵时，它可以向前或横走两步',
  'The lone soldier runs on either side of the river, and its single step may capture.':
    '单兵在河两岸都可以加速，走一步时可以吃子。',
  'Xiangqi with camels, and with advisors and elephants that also move sideways':
    '增加了驼，士和象还可以横走的象棋',
  'The camels start on a3 and i3, and may cross the river.': '驼的起始位置是 a3 和 i3，可以过河。',
  'Xiangqi with mules, colts and elephants that range over the whole board':
    '增加了骡和驹，象可以走遍全盘的象棋',
  "The colt's leap is read as (4,1). Mules (a3, i3) and colts (a2, i2) are added to the usual army.":
    '驹的跳法取 (4,1)。在通常的子力之外增加骡（a3、i3）和驹（a2、i2）。',
  "Xiangqi in which the general's place in the palace gives one kind of piece a power":
    '将帅在九宫中的位置赋予某种棋子特殊能力',
  'Which point gives which power is our choice: d1 or f1, horses ignore the leg; d2 or f2, elephants ignore the eye; d3 or f3, advisors go two points; e2, cannons use the diagonals of either palace; e3, soldiers step sideways before the river.':
    '各位置对应的能力由我们选定：d1 或 f1，马不蹩腿；d2 或 f2，象不塞眼；d3 或 f3，士走两步；e2，炮可沿双方九宫的斜线走；e3，兵未过河也可横走。',
  "Xiangqi in which chariots, horses and cannons may swap places with the enemy's":
    '车、马、炮可以与对方的车、马、炮互换位置',
  'A displaced piece sits out one ply after every kind of swap. It cannot swap, but still gives check. Screens may be of either side and, for the cannon, any distance apart.':
    '任何换位之后，被换的棋子都要停一步；它不能换位，但仍能将军。中间的架子可以是任何一方的，对炮来说间距不限。',
  'Xiangqi without check, and with a hole: a move that starts or ends there needs an even die roll, or the piece is lost':
    '没有将军、带黑洞的象棋：起点或落点在洞中须掷出双数，否则棋子消失',
  "The hole is d4:f6 unless the option `hole` moves it. There is one roll a move. A piece in the hole strikes back at ordinary attacks, and lands on the attacker's point. There is no check: taking the general wins.":
    '黑洞默认在 d4:f6，可用选项 hole 改变。每步掷一次骰子。洞中的棋子会反击普通的攻击，并落到攻击者的位置。没有将军：吃掉将帅即胜。',
  'Xiangqi on 10x10, where only you know which of your two generals is the double':
    '10x10 的象棋，两个将帅中哪个是替身只有你知道',
  "The set-up and the advisors' lines are ours. The first two plies choose the true generals in secret. There is no check: taking the true general wins. The rescue after taking a double is a ply of its own.":
    '开局摆法和士的路线由我们拟定。头两步秘密选定真正的将帅。没有将军：吃掉真将帅即胜。吃掉替身后的救子单独算一步。',
  'Western chess in the middle of a 10x10 board, with xiangqi cannons in the corners':
    '在 10x10 棋盘中央下国际象棋，四角加上象棋的炮',
  'Pawns promote on the last rank of the whole board, to queen, rook, bishop or knight.':
    '兵到达整个棋盘的底线时升变为后、车、象或马。',
  'Three cannons shoot over an empty point; fifteen soldiers try to hem them in':
    '三门炮隔一个空点吃子；十五个兵设法围住它们',
  'Two tigers jump to eat 24 sheep, which try to block them': '两只虎跳吃 24 只羊，羊设法堵住虎',
  'The board is a 5x5 alquerque grid with piles of six on b2, d2, b4 and d4. Sheep leave a pile singly and never restack. A jump takes one sheep, once a turn. The tigers are placed and then move first.':
    '棋盘是带斜线的 5x5 方格，b2、d2、b4、d4 各叠六只羊。羊一只一只离开，不再叠起。每步只能跳吃一只羊。先放虎，然后虎先走。',
  'Place and then step to make rows, diagonals and squares, each of which removes enemy pieces':
    '先摆后走，连成直线、斜线或方块即可拿掉对方棋子',
  'All shapes through the arrival point add up, and a shape may be made again. Each removal is one ply. Pieces in hand count towards the two that lose. A blocked player passes.':
    '经过落点的所有棋形累加，同一棋形可以重复做成。每拿掉一子算一步。判断是否只剩两子时，手中的棋子也算在内。无子可动则停一步。',
  "In an unbroken row that is alone on its line, two take one and three take two; leave the enemy one piece, or bring all yours into the enemy's camp":
    '紧连成排且线上没有别的棋子时，二吃一、三吃二；把对方吃到只剩一子，或全部棋子进入敌营即胜',
  "The board is a 7x7 alquerque grid, with pieces on rank 1, a2 and g2. A move of two points is a slide. You also win when, after your move, all your pieces stand on the enemy's starting points.":
    '棋盘是带斜线的 7x7 方格，棋子摆在第 1 行及 a2、g2。走两步时不能越子。走完之后，若你的棋子全部位于对方的起始点上，也算获胜。',
  'Rhinos (犀) against goats (羊): in an unbroken row that is alone on its line, two or four take one, and three take two; take every piece':
    '紧连成排且线上没有别的棋子时，二或四吃一、三吃二；吃光对方即胜',
  'Runs must be unbroken. Only the mover captures, on the lines through the arrival point.':
    '棋子必须连续相接。只有走棋的一方能吃子，且只看经过落点的线。',
  'Catch an enemy piece between two of yours on a line; take every piece':
    '一线上两子夹住敌方一子即吃；吃光对方即胜',
  'The board and the capture are from a scanned Chinese collection, whose game we take to be this one. Only the piece that moves captures, so it is safe to step between two enemies. The form with ramming is lost.':
    '棋盘与吃法出自一部中文棋类汇编的扫描本，我们认定即是此棋。只有刚走的棋子能吃子，走入两敌子之间不会被吃。带“撞”的玩法已失传。',
  "A piece's digits are how far it goes sideways, vertically and diagonally; capture on the far rank, or hold it alone with all your pieces":
    '棋子上的数字是它横走、竖走、斜走的格数；在对方底线吃子，或全部棋子独占对方底线即胜',
  "Each home rank reads 123 231 312 123 231 312 from its owner's left. Pieces may go backwards. Capturing a piece on its own home rank also wins.":
    '各方底线从左起为 123 231 312 123 231 312。棋子可以后退。吃掉仍在其底线上的对方棋子也算获胜。',
  'Slide, and turn the enemy pieces next to where you stop; the larger side wins':
    '直走，并翻转落点旁的对方棋子；子多者胜',
  'Five pieces each is a draw. Repetition and the move limit are also settled by the count.':
    '各五子为和棋。重复局面和步数已满也按子数判定。',
  'Slide, and turn the enemy pieces to the left and right of your way':
    '直走，并翻转沿途左右两侧的对方棋子',
  'Slide to a point next to an enemy piece; whoever cannot, loses':
    '直走到与对方棋子相邻的点；走不了的一方判负',
  'The board is a full 5x5 grid, with five pieces on each home rank.':
    '棋盘是完整的 5x5 方格，双方底线各五子。',
  'Two pieces each on five points: leave the opponent no step':
    '五个点上各两枚棋子：让对方无路可走',
  'Two herders try to drive an ox back into the tip of a horn': '两个牧人设法把牛赶回角尖',
  'Horns vary in length: this one has ten points.': '牛角有长有短：这一个有十个点。',
  'Five wolves that only go forward try to trap a hare before it slips past them':
    '五只狼只能前进，设法在兔子突围之前把它围住',
  'The cat has ten moves in which to catch the mouse': '猫要在十步之内捉到老鼠',
  'The cat starts on a1, and catches the mouse by stepping onto its point.':
    '猫从 a1 出发，走到老鼠所在的点即捉到它。',
  'Place or step on a board of ten points; whoever can do neither, loses':
    '在十个点的棋盘上摆子或走子；两样都做不了的一方判负',
  'The game opens with one piece each in opposite corners.': '开局时双方各有一子，位于对角。',
  'Each move slides forward and sideways; whoever runs out of moves loses':
    '每步既向前又横走；先无棋可走的一方判负',
  'Each move walks one step more than the last, from 1 to 9, never crossing itself':
    '每一着比上一着多走一步，从 1 到 9，路线不得自交',
  'A piece slides exactly as far as it has neighbours; whoever cannot move loses':
    '棋子有几个邻子就恰好走几格；走不了的一方判负',
  'Neighbours are the orthogonal ones, of either side. A piece with none goes one square. A move never turns.':
    '邻子指上下左右的棋子，不分敌我。没有邻子的棋子走一格。中途不能转弯。',
  'The only move is a jump over one or two pieces; whoever cannot jump loses':
    '只能跳过一枚或两枚棋子；跳不了的一方判负',
  'Step while the two free points touch, and jump while they do not':
    '两个空点相邻时走一步，不相邻时跳',
  'The pit on e3 may be jumped as if it were a piece.': 'e3 的坑可以当作棋子跳过。',
  'Bring four pieces into a line, or to the corners of any square':
    '让四枚棋子连成一线，或位于任一正方形的四角',
  'Pieces of either side may be jumped. Both long diagonals win, as do tilted squares.':
    '双方的棋子都可以跳过。两条大斜线和斜放的正方形也算获胜。',

  // The examples
  'Three plays': '三处官子',
  'A gote, a sente and a corridor, all solved exactly. Two are equally big, but only one is right.':
    '一处后手、一处先手和一条通道，都有精确解。其中两处一样大，但只有一处正确。',
  'The last point': '最后一目',
  'Eleven corridors, in which no move gains more than a point. One first move wins, and all others lose.':
    '十一条通道，每手至多一目。第一手只有一处能赢，其余都输。',
  'Hane and connect': '一路扳粘',
  'The commonest endgame play of all: two points in gote, so a move gains one.':
    '最常见的官子：后手两目，所以一手价值一目。',
  'The last few points': '最后几目',
  'A quick game of Yose against itself on 13×13, near its end.':
    'Yose 在 13 路棋盘上的一盘自战快棋，已近终局。',
  'A whole board': '整盘棋',
  'Another on 19×19. Step back through it, and watch the temperature rise.':
    '19 路的自战对局。往回翻，看温度如何升高。',
}
