{#-
    Who each set is, before time is considered. `known` has a row for each value of each set:

    set_key, place, is_device   place is from 1, strongest first
    is_live                     it is usable, though it may be erased
    is_rejected, is_shared
    alias_id                    null if it is erased
    merged_id, account_id, is_identified   of its person

    A shared alias whose place is before `timed_before` has its windows asked first.
-#}
{% macro _set_answers(known) -%}
    {#- An erased alias decides, for nobody. -#}
    with judged as (
        select
            *,
            is_live and (alias_id is null or (not is_shared and (is_identified or not is_device))) as can_decide
        from {{ known }}
    ),

    {#- The first that can decide does, and failing that the first of all. #}
    ranked as (
        select
            *,
            case when can_decide then 100 + place when is_live then 200 + place end as answer_rank
        from judged
    ),

    {#- An ambiguous set has its alias's id, unless that is a person's id too. #}
    chosen as (
        select
            set_key,
            min(case when can_decide and not is_device then 0 when can_decide then place else 99 end) as timed_before,
            min(case when is_shared then place end) as first_shared,
            {{ identity_resolution._of_first('answer_rank', "case
                when alias_id is null then 'none'
                when is_shared then 'ambiguous'
                when not is_device then 'direct'
                when can_decide then 'stitched'
                else 'anonymous'
            end") }} as resolution,
            {{ identity_resolution._of_first('answer_rank', 'case when is_shared or alias_id is null then nullif(alias_id, merged_id) else merged_id end') }} as merged_id,
            {{ identity_resolution._of_first('case when can_decide then answer_rank end', 'case when alias_id is not null then account_id end') }} as account_id,
            {{ identity_resolution._of_first('case when is_live and alias_id is not null and is_device then 100 + place end', 'alias_id') }} as device_alias_id,
            {{ identity_resolution._any('is_shared and is_device') }} as is_shared_device,
            {{ identity_resolution._any('is_live and alias_id is not null and not is_device') }} as has_direct_alias,
            {{ identity_resolution._any('is_rejected') }} as has_rejected_value
        from ranked
        group by set_key
    )

    select
        set_key,
        merged_id,
        account_id,
        coalesce(resolution, 'none') as resolution,
        case when first_shared < timed_before then timed_before end as timed_before,
        device_alias_id,
        is_shared_device,
        has_direct_alias,
        has_rejected_value
    from chosen
{%- endmacro %}
