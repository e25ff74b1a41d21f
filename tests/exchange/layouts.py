"""Made-up sheets in the layouts that families keep, each with the games that it holds.

A sheet is CSV with " | " between its rows. Its games are written as `readings.shown` gives them.
"""

ONE = ["Pat & Lou 2300, Kim & Jo 1750"]
DATED = ["2023-03-18: Pat & Lou 2300, Kim & Jo 1750"]
TWO = [*DATED, "2023-03-25: Pat & Kim 900, Lou & Jo 1100"]
SOLO = ["Pat 2300, Kim 1750"]
NIGHTS = ["2023-03-18: Pat 2300, Kim 1750", "2023-03-25: Pat 900, Kim 1100"]

ROW_PER_SIDE = {
    "score in two columns": (
        "match,hand,name,went_out,book_points,card_points,piles | 1,1,Pat,TRUE,1000,200,3"
        " | 1,1,Kim,FALSE,-300,250,0 | 1,2,Kim,TRUE,1500,300,4 | 1,2,Pat,FALSE,800,300,2",
        SOLO,
    ),
    "columns in any order": (
        "Pts,Who,Rnd,Game # | 1200,Pat,1,1 | -50,Kim,1,1 | 1100,Pat,2,1 | 1800,Kim,2,1",
        SOLO,
    ),
    "parts and their total": (
        "Round,Player,Base,Count,Left in hand,Total | 1,Pat,1000,250,50,1200 | 1,Kim,0,50,-100,-50"
        " | 2,Pat,800,300,0,1100 | 2,Kim,1500,320,20,1800",
        SOLO,
    ),
    "a score that is the sum of its parts": (
        "Round,Player,Score,Books,Cards | 1,Pat,1200,1000,200 | 1,Kim,-50,-100,50"
        " | 2,Pat,1100,800,300 | 2,Kim,1800,1500,300",
        SOLO,
    ),
    "counts beside the score": (
        "Round,Player,Clean,Dirty,Red threes,Meld,Score | 1,Pat,1,2,0,50,1200 | 1,Kim,0,0,1,50,-50"
        " | 2,Pat,1,1,2,90,1100 | 2,Kim,3,1,0,90,1800",
        SOLO,
    ),
    "a running total": (
        "Round,Player,Score,Running total | 1,Pat,1200,1200 | 1,Kim,-50,-50 | 2,Pat,1100,2300"
        " | 2,Kim,1800,1750",
        SOLO,
    ),
    "only a running total": (
        "Round,Player,Running total | 1,Pat,1200 | 1,Kim,-50 | 2,Pat,2300 | 2,Kim,1750",
        SOLO,
    ),
    "total rows": (
        "Game,Round,Player,Score | 1,1,Pat,1200 | 1,1,Kim,-50 | 1,2,Pat,1100 | 1,2,Kim,1800"
        " | 1,Total,Pat,2300 | 1,Total,Kim,1750",
        SOLO,
    ),
    "a grand total": (
        "Game,Round,Player,Score | 1,1,Pat,1200 | 1,1,Kim,-50 | 1,2,Pat,1100 | 1,2,Kim,1800"
        " | Total,,,4050",
        SOLO,
    ),
    "cells written once": (
        "Date,Round,Team,Points | 2023-03-18,1,Pat & Lou,1200 | ,,Kim & Jo,-50 | ,2,Pat & Lou,1100"
        " | ,,Kim & Jo,1800 | 2023-03-25,1,Pat & Kim,900 | ,,Lou & Jo,1100",
        TWO,
    ),
    "sorted by player": (
        "Player,Game,Round,Score | Kim,1,1,10 | Kim,1,2,5 | Kim,2,1,200 | Kim,2,2,100 | Pat,1,1,50"
        " | Pat,1,2,55 | Pat,2,1,300 | Pat,2,2,400",
        ["Kim 15, Pat 105", "Kim 300, Pat 700"],
    ),
    "games known by the round starting again": (
        "Round,Player,Score | 1,Pat,300 | 1,Kim,400 | 2,Pat,100 | 2,Kim,200 | 1,Jo,50 | 1,Lou,60"
        " | 2,Jo,70 | 2,Lou,80 | 1,Jo,5 | 1,Lou,10",
        ["Pat 400, Kim 600", "Jo 120, Lou 140", "Jo 5, Lou 10"],
    ),
    "game numbers that start again each night": (
        "Date,Game,Team,Final score | 2023-03-18,1,Pat & Lou,2300 | 2023-03-18,1,Kim & Jo,1750"
        " | 2023-03-25,1,Pat & Kim,900 | 2023-03-25,1,Lou & Jo,1100",
        TWO,
    ),
    "finished on another day": (
        "Game,Date,Round,Team,Score | 1,2023-03-18,1,Pat/Lou,1200 | 1,2023-03-18,1,Kim/Jo,-50"
        " | 1,2023-03-19,2,Pat/Lou,1100 | 1,2023-03-19,2,Kim/Jo,1800",
        DATED,
    ),
    "one figure a row": (
        "When,Players,Total | 18 March 2023,Pat + Lou,2300 | 18 March 2023,Kim + Jo,1750"
        " | 25 March 2023,Pat + Kim,900 | 25 March 2023,Lou + Jo,1100",
        TWO,
    ),
    "rounds without numbers": (
        "Game,Player,Score | 1,Pat,1200 | 1,Kim,-50 | 1,Pat,1100 | 1,Kim,1800",
        SOLO,
    ),
    "a partner column": (
        "Game,Player,Partner,Score | 1,Pat,Lou,2300 | 1,Kim,Jo,1750",
        ONE,
    ),
    "partners on rows of their own": (
        "Game,Team,Player,Score | 1,Aces,Pat,2300 | 1,Aces,Lou,2300 | 1,Kings,Kim,1750"
        " | 1,Kings,Jo,1750",
        ["Aces 2300, Kings 1750"],
    ),
    "a column per round": (
        "Date,Team,R1,R2,Total | 2023-03-18,Pat & Lou,1200,1100,2300"
        " | 2023-03-18,Kim & Jo,-50,1800,1750"
        " | 2023-03-25,Pat & Kim,400,500,900 | 2023-03-25,Lou & Jo,1100,0,1100",
        TWO,
    ),
    "blocks with a column per round": (
        "3/18/2023,Round 1,Round 2,Total | Pat & Lou,1200,1100,2300 | Kim & Jo,-50,1800,1750 | ,,,"
        " | 3/25/2023,Round 1,Round 2,Total | Pat & Kim,400,500,900 | Lou & Jo,1100,0,1100",
        TWO,
    ),
    "rounds headed by bare numbers": ("Name,1,2,3 | Pat,1200,1000,100 | Kim,-50,900,900", SOLO),
    "rounds headed by their minimums": (
        "Name,50,90,120,150 | Pat,1200,500,500,100 | Kim,-50,900,400,500",
        SOLO,
    ),
    "numbered scores": ("Name,Score 1,Score 2 | Pat,1200,1100 | Kim,-50,1800", SOLO),
    "a column per game": (
        "Player,Game 1,Game 2,Total | Pat,2300,900,3200 | Kim,1750,,1750 | Jo,,1100,1100",
        ["Pat 2300, Kim 1750", "Pat 900, Jo 1100"],
    ),
    "a column per date": (
        "Player,2023-03-18,2023-03-25 | Pat,2300,900 | Kim,1750,1100",
        ["2023-03-18: Pat 2300, Kim 1750", "2023-03-25: Pat 900, Kim 1100"],
    ),
    "a row for each partner, mirrored": (
        "Game,Player,Partner,Score | 1,Pat,Lou,2300 | 1,Lou,Pat,2300 | 1,Kim,Jo,1750"
        " | 1,Jo,Kim,1750",
        ONE,
    ),
    "small melds that are points": (
        "Round,Player,Base,Meld score | 1,Pat,2100,200 | 1,Kim,1500,250",
        SOLO,
    ),
    "tables on one night": (
        "Table,Player,Score | 1,Pat,2300 | 1,Kim,1750 | 2,Lou,900 | 2,Jo,1100",
        [*SOLO, "Lou 900, Jo 1100"],
    ),
    "surnames": (
        "Game,Last name,First name,Score | 1,Oz,Pat,2300 | 1,Wu,Kim,1750",
        ["Pat Oz 2300, Kim Wu 1750"],
    ),
    "German": (
        "Datum;Runde;Spieler;Punkte | 18.03.2023;1;Pat und Lou;1.200 | 18.03.2023;1;Kim und Jo;-50"
        " | 18.03.2023;2;Pat und Lou;1.100 | 18.03.2023;2;Kim und Jo;1.800",
        DATED,
    ),
}

COLUMN_PER_SIDE = {
    "dated blocks": (
        "Cabin games | 3/18/2023,Pat & Lou,Kim & Jo | Round 1,1200,(50) | Round 2,1100,1800"
        " | Total,2300,1750 | ,, | 3/25/2023,Pat & Kim,Lou & Jo | Round 1,900,1100"
        " | Total,900,1100",
        TWO,
    ),
    "the date on a line above": (
        "Game 1 - March 18 2023 | Hand,Pat/Lou,Kim/Jo | 1st,1200,-50 | 2nd,1100,1800"
        " | Date:,25 Mar 2023 | Hand,Pat/Kim,Lou/Jo | 1st,900,1100",
        TWO,
    ),
    "dates as serial numbers": (
        "45003,Pat & Lou,Kim & Jo | R1,1200,-50 | R2,1100,1800 | 45010,Pat & Kim,Lou & Jo"
        " | R1,900,1100",
        TWO,
    ),
    "labels on the right": ("Pat & Lou,Kim & Jo, | 1200,-50,Hand 1 | 1100,1800,Hand 2", ONE),
    "numbered rounds under no heading": (",Pat,Kim | 1,1200,-50 | 2,1100,1800", SOLO),
    "rounds called by their minimum": ("Meld,Pat,Kim | 50,1200,-50 | 90,1100,1800", SOLO),
    "a column of minimums": ("Round,Minimum,Pat,Kim | 1,50,1200,-50 | 2,90,1100,1800", SOLO),
    "no labels but the total's": (",Pat,Kim | ,1200,-50 | ,1100,1800 | Total,2300,1750", SOLO),
    "a total with no label": ("Round,Pat,Kim | 1,1200,-50 | 2,1100,1800 | ,2300,1750", SOLO),
    "subtotals": (
        "Round,Pat,Kim | 1,1200,-50 | 2,1000,900 | Subtotal,2200,850 | 3,100,900 | Total,2300,1750",
        SOLO,
    ),
    "rounds not played": ("Round,Pat,Kim | 1,1200,-50 | 2,1100,1800 | 3,, | 4,-,-", SOLO),
    "winner and dealer rows": (
        "Round,Pat,Kim | Round 1,1200,-50 | Dealer,Pat,Kim | Round 2,1100,1800 | Winner,Pat,"
        " | Average,1150,875",
        SOLO,
    ),
    "books and cards on rows of their own": (
        ",Pat,Kim | Round 1,, | Books,1000,0 | Cards,250,50 | Left in hand,50,100 | Total,1200,-50"
        " | Round 2,, | Books,800,1500 | Cards,300,300 | Total,1100,1800 | Grand total,2300,1750",
        SOLO,
    ),
    "a score and a total for each": (
        "Round,Pat score,Pat total,Kim score,Kim total | 1,1200,1200,-50,-50"
        " | 2,1100,2300,1800,1750",
        SOLO,
    ),
    "a bare total after each": (
        "Round,Pat,Total,Kim,Total | 1,1200,1200,-50,-50 | 2,1100,2300,1800,1750",
        SOLO,
    ),
    "names merged over two columns": (
        ",Pat & Lou,,Kim & Jo, | Round,Books,Cards,Books,Cards | 1,1000,200,0,-50"
        " | 2,800,300,1500,300",
        ONE,
    ),
    "one long table": (
        "Game,Round,Pat,Kim,Jo,Dealer | 1,1,1200,-50,,Pat | 1,2,1100,1800,,Kim | 2,1,900,,1100,Jo",
        [*SOLO, "Pat 900, Jo 1100"],
    ),
    "one heading row for several games": (
        "Round,Pat,Kim | Game 1 | 1,1200,-50 | 2,1100,1800 | Total,2300,1750 | Game 2 | 1,900,1100"
        " | Total,900,1100",
        [*SOLO, "Pat 900, Kim 1100"],
    ),
    "a row per game": (
        "Date,Pat,Kim,Jo,Winner | 2023-03-18,2300,1750,,Pat | 2023-03-25,900,-,1100,Jo"
        " | Total,3200,1750,1100,",
        ["2023-03-18: Pat 2300, Kim 1750", "2023-03-25: Pat 900, Jo 1100"],
    ),
    "games side by side": (
        "3/18/2023,Pat & Lou,Kim & Jo,,3/25/2023,Pat & Kim,Lou & Jo"
        " | Round 1,1200,-50,,Round 1,900,1100"
        " | Round 2,1100,1800",
        TWO,
    ),
    "a date between games": (
        "3/18/2023,Pat,Kim | 1,2300,1750 | 3/25/2023,, | 1,900,1100",
        [f"2023-03-18: {SOLO[0]}", "2023-03-25: Pat 900, Kim 1100"],
    ),
    "names under the headings": ("Round,Team 1,Team 2 | ,Pat & Lou,Kim & Jo | 1,2300,1750", ONE),
    "rows for the minimum and for wins": (
        ",Pat,Kim | Meld,50,50 | Round 1,2300,1750 | Games won,1,0",
        SOLO,
    ),
    "names written again over each round": (
        "Round 1,Pat,Kim | Books,1000,0 | Cards,200,-50 | Round 2,Pat,Kim | Books,800,1500"
        " | Cards,300,300",
        SOLO,
    ),
    "money and wins beside the games": (
        "Date,Pat,Kim,Pot,Series | 2023-03-18,2300,1750,$5.00,1-0 | 2023-03-25,900,1100,$10.00,1-1",
        NIGHTS,
    ),
    "totals that run through the year": (
        "Date,Pat,Kim,Pat YTD,Kim YTD | 2023-03-18,2300,1750,2300,1750"
        " | 2023-03-25,900,1100,3200,2850",
        NIGHTS,
    ),
    "rows that sum up the games": (
        "Date,Pat,Kim | 2023-03-18,2300,1750 | 2023-03-25,900,1100 | March totals,3200,2850"
        " | High,2300,1750 | Low,900,1100 | Games played,2,2 | ,3200,2850",
        NIGHTS,
    ),
    "zeros for games to come": (
        "Game,Date,Pat,Kim | 1,2023-03-18,2300,1750 | 2,2023-03-25,900,1100 | 3,,0,0 | 4,,0,0",
        NIGHTS,
    ),
    "someone who mostly sits out": (
        "Game,Pat,Kim,Jo | 1,2300,1750,x | 2,900,absent,1100 | 3,2300,1700,n/a",
        [*SOLO, "Pat 900, Jo 1100", "Pat 2300, Kim 1700"],
    ),
    "us and them": ("Round,Us,Them | 1,1200,-50 | 2,1100,1800", ["Us 2300, Them 1750"]),
    "names that are also our words": (
        "Round,Min,The Wild Cards,Vi | 1,1200,-50,900 | 2,1100,1800,700",
        ["Min 2300, The Wild Cards 1750, Vi 1600"],
    ),
    "French": (
        "sam. 18 mars 2023;Pat et Lou;Kim et Jo | Manche 1;1 200;−50 | Manche 2;1 100;1 800",
        DATED,
    ),
}

ROW_PER_GAME = {
    "numbered": (
        "Day,Side A,Points A,Side B,Points B | 2023-03-18,Pat and Lou,2300,Kim and Jo,1750"
        " | 2023-03-25,pat / kim,900,LOU+JO,1100",
        TWO,
    ),
    "backwards": (
        "Score 2,Team 2,Score 1,Team 1,Date | 1750,Kim & Jo,2300,Pat & Lou,2023-03-18",
        DATED,
    ),
    "names first": ("Team 1,Team 2,Team 2 Score,Team 1 Score | Pat & Lou,Kim & Jo,1750,2300", ONE),
    "the same headings twice": ("Team,Score,Team,Score | Pat & Lou,2300,Kim & Jo,1750", ONE),
    "like a results page": ("Home,Score,Score,Away | Pat & Lou,2300,1750,Kim & Jo", ONE),
    "winners and losers": (
        "Winners,Losers,Winning score,Losing score,Margin | Pat & Lou,Kim & Jo,2300,1750,550",
        ONE,
    ),
    "a winner column too": (
        "No.,Team 1,Score 1,Team 2,Score 2,Winner,Winning score"
        " | 1,Pat & Lou,2300,Kim & Jo,1750,Pat & Lou,2300",
        ONE,
    ),
    "us and them": ("Us,Them,Our score,Their score | Pat & Lou,Kim & Jo,2300,1750", ONE),
    "opponents": ("Team,Score,Opponents,Opponent score | Pat & Lou,2300,Kim & Jo,1750", ONE),
    "a column per player": (
        "Player 1,Player 2,Score,Player 3,Player 4,Score | Pat,Lou,2300,Kim,Jo,1750",
        ONE,
    ),
    "players by team": (
        "team1_player1,team1_player2,team2_player1,team2_player2,team1_total,team2_total"
        " | Pat,Lou,Kim,Jo,2300,1750",
        ONE,
    ),
    "a third side now and then": (
        "P1,Score1,P2,Score2,P3,Score3 | Pat,2300,Kim,1750,, | Pat,100,Kim,200,Jo,300",
        [*SOLO, "Pat 100, Kim 200, Jo 300"],
    ),
    "a column per round": (
        "Team A,A round 1,A round 2,Team B,B round 1,B round 2"
        " | Pat & Lou,1200,1100,Kim & Jo,-50,1800",
        ONE,
    ),
    "a row per round": (
        "Date,Round,Team 1,Score 1,Team 2,Score 2 | 2023-03-18,1,Pat & Lou,1200,Kim & Jo,-50"
        " | ,2,,1100,,1800 | 2023-03-25,1,Pat & Kim,900,Lou & Jo,1100",
        TWO,
    ),
    "team names": (
        'Team 1,Score 1,Team 2,Score 2 | The Aces (Pat & Lou),2300,"Kim, Jo",1750',
        ["The Aces 2300, Kim & Jo 1750"],
    ),
    "months between the rows": (
        "Date,Team 1,Score 1,Team 2,Score 2 | March | 2023-03-18,Pat & Lou,2300,Kim & Jo,1750"
        " | Date,Team 1,Score 1,Team 2,Score 2 | 2023-03-25,Pat & Kim,900,Lou & Jo,1100"
        " | Total,,3200,,2850",
        TWO,
    ),
    "sums with no label": (
        "Date,Team,Score,Team,Score | 2023-03-18,Pat & Lou,2300,Kim & Jo,1750"
        " | 2023-03-25,Pat & Kim,900,Lou & Jo,1100 | ,,3200,,2850",
        TWO,
    ),
    "by colour": ("Red score,Blue score,Blue team,Red team | 1750,2300,Pat & Lou,Kim & Jo", ONE),
    "by place": ("1st place,Points,2nd place,Points,Rounds | Pat,2300,Kim,1750,4", SOLO),
    "a date in three columns": (
        "Day,Month,Year,Team,Score,Team,Score | 4,3,2023,Pat,2300,Kim,1750",
        [f"2023-03-04: {SOLO[0]}"],
    ),
    "Spanish": (
        "Fecha;Pareja 1;Puntos 1;Pareja 2;Puntos 2"
        " | 18 de marzo de 2023;Pat y Lou;2.300;Kim y Jo;1.750",
        DATED,
    ),
}
# Some figures in these are under headings that we don't know, so the guess is put to a person.
ASKED_ABOUT = {
    "Finnish rounds": (
        "Peli,Kierros,Pelaaja,Pisteet | 1,1,Pat,1200 | 1,1,Kim,-50 | 1,2,Pat,1100 | 1,2,Kim,1800"
        " | 2,1,Pat,50 | 2,1,Kim,60 | 2,2,Pat,70 | 2,2,Kim,80",
        [*SOLO, "Pat 120, Kim 140"],
    ),
    "card values beside the scores": (
        "Round,Pat,Kim,,Card,Value | 1,1200,-50,,Joker,50 | 2,1100,1800,,Clean book,500"
        " | ,,,,Ace,20",
        SOLO,
    ),
    "standings beside the games": (
        "Date,Pat,Kim,,Player,Points | 2023-03-18,2300,1750,,Pat,3200"
        " | 2023-03-25,900,1100,,Total,6050",
        NIGHTS,
    ),
    "Finnish matches": (
        "Päivä,Koti,Pisteet,Vieras,Pisteet | 18.3.2023,Pat & Lou,2300,Kim & Jo,1750",
        DATED,
    ),
}
LAYOUTS = {
    f"{family}: {name}": case
    for family, cases in (
        ("row per side", ROW_PER_SIDE),
        ("column per side", COLUMN_PER_SIDE),
        ("row per game", ROW_PER_GAME),
    )
    for name, case in cases.items()
}
