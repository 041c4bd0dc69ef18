/* Pieces of stories with safeguards, contests and onlookers. */
#pragma once

#include "rig.h"

#define COIN                                                                   \
    "<variable id='coins' value='1' min='0'/><variable id='n'/><kind id='k'/>" \
    "<scene id='end' root='pay'><action id='pay'><add name='coins' by='-1'/>"  \
    "<narrate>paid</narrate></action></scene>"
#define KEPT(attributes)                                                       \
    "<director><beat scene='end' once='true' when='tick == 9 and coins > 0'/>" \
    "<safeguard holds='coins > 0' until='end' " attributes "/></director>"
#define SPEND "<add name='coins' by='-1'/>"
#define TREE(actions)                                                               \
    "<character id='al' kind='k' tree='t'/><tree id='t' root='d'><decision id='d'>" \
    "<link ref='a'/></decision>" actions "</tree>"
#define ROUTINE(cards) \
    "<character id='al' kind='k' tree='r'/><routine id='r' root='a'>" cards "</routine>"
#define REST "<action id='rest' until='false'/>"
#define JAM "<action id='jam' once='true'><narrate>jam</narrate></action>"

#define MOTIVES                                                                                    \
    "<motive id='whim'/><motive id='need' weight='5'/><motive id='law' norm='true' weight='0.1'/>" \
    "<motive id='unfelt' norm='true' when='self == target'/>"

#define OUTCOME \
    "<done><narrate>{self} won</narrate></done><failed><narrate>{self} lost</narrate></failed>"
#define RIVAL(who, wait, attributes)                                                               \
    "<character id='" who "' kind='k' tree='" who "_r'/><routine id='" who "_r' root='" who "_w'>" \
    "<action id='" who "_w' takes='" wait "'><link ref='" who "_a'/></action><action id='" who     \
    "_a' " attributes ">" OUTCOME "<link ref='" who "_z'/><link ref='" who "_z' on='failed'/>"     \
    "</action><action id='" who "_z' until='false'/></routine>"

#define SLAP                                                                                                       \
    FOLK                                                                                                           \
        "<event id='e'><param name='victim' type='character'/><onlooker name='Hurt' where='self == victim'/>"      \
        "<onlooker name='Rest'/><link ref='cry' as='Hurt'/><link ref='d' as='Rest'/></event><graph id='g'>"        \
        "<action id='cry'><narrate>{self} cries</narrate></action><decision id='d'><link ref='stare'/></decision>" \
        "<action id='stare'><narrate>{self} stares</narrate></action></graph>"                                     \
        "<process id='p' when='tick == 1'><emit event='e' from='me'><with name='victim' is='bo'/></emit></process>"
